"""Release 0.1.0, for the rows that are measured against it.

It is built from this repository's history on first use. BENCH_BASELINE names
a checkout of it that is already built, to use in its place.
"""

import functools
import os
import subprocess
import sys
from pathlib import Path

from measure import BUILD, ROOT

NAME = "0.1.0"
COMMIT = "b401012"


@functools.cache
def checkout() -> Path:
    """The release's files, with its program built."""
    given = os.environ.get("BENCH_BASELINE")
    if given:
        return Path(given).resolve()
    folder = BUILD / "peers" / f"goldframe-{NAME}"
    if not (folder / "build" / "goldframe").exists():
        folder.mkdir(parents=True, exist_ok=True)
        files = subprocess.check_output(["git", "-C", ROOT, "archive", COMMIT])
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        # The variables of the make that runs the benchmark must not reach this one.
        outer = ("MAKEFLAGS", "MFLAGS", "BUILD")
        env = {name: value for name, value in os.environ.items() if name not in outer}
        subprocess.run(["make", "-C", folder, f"-j{os.cpu_count()}"], env=env, stdout=sys.stderr, check=True)
    return folder


def program() -> str:
    return str(checkout() / "build" / "goldframe")
