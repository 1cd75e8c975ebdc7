#!/usr/bin/python3
"""Makes the manual's pictures from the examples on its pages.

Usage: manual.py PROGRAM PAGE...

A page's blocks are written and run in order in an empty folder, as the docs suite does. Where
docs/PAGE.md shows images/PAGE/FILE, that is FILE as the examples above the link have left it.
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK_OR_PICTURE = re.compile(r"^```(?P<info>[^\n]*)\n(?P<body>.*?)^```|\]\((?P<link>images/[^)]+)\)", re.M | re.S)


def run_block(info: str, body: str, folder: Path, environment: dict[str, str]) -> None:
    if " file=" in info:
        path = folder / info.split(" file=")[1]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(body)
    elif info == "sh run":
        done = subprocess.run(["sh", "-ec", body], cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{body}{done.stdout}{done.stderr}")


def keep(made: Path, picture: Path) -> None:
    picture.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(made, picture)
    if picture.suffix == ".png":
        subprocess.run(["optipng", "-quiet", "-strip", "all", picture], check=True)
    print(f"{os.path.relpath(picture)}  {picture.stat().st_size // 1024} KB")


def illustrate(page: Path, environment: dict[str, str]) -> None:
    text, own = page.read_text(), f"images/{page.stem}/"
    shutil.rmtree(page.parent / own, ignore_errors=True)
    if f"]({own}" not in text:
        return
    with tempfile.TemporaryDirectory() as folder:
        for match in BLOCK_OR_PICTURE.finditer(text):
            if match["link"] is None:
                run_block(match["info"], match["body"], Path(folder), environment)
            elif match["link"].startswith(own):
                keep(Path(folder, match["link"].removeprefix(own)), page.parent / match["link"])


def main() -> None:
    program, *pages = sys.argv[1:]
    path = f"{Path(program).resolve().parent}:{os.environ['PATH']}"
    for page in pages:
        illustrate(Path(page), os.environ | {"PATH": path})


if __name__ == "__main__":
    main()
