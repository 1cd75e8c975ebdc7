"""Times whole processes side by side, and prints the rows of `make bench`."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
GOLDFRAME = str(BUILD / "goldframe")
DEVICE = os.environ.get("BENCH_DEVICE", "software")
RUNS = int(os.environ.get("BENCH_RUNS", "3"))


@dataclass(frozen=True)
class Cost:
    """What a process and the children that it waited for used."""

    seconds: float
    cpu_seconds: float
    peak_mb: float


def run(
    command: Sequence[str | Path],
    statuses: Sequence[int] = (0,),
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
) -> Cost:
    """Runs a command once. A status that is not listed ends the benchmark."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, stdout=log, stderr=log, cwd=cwd, env={**os.environ, **(env or {})}
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in statuses:
            log.seek(0)
            output = log.read()[-2000:].decode(errors="replace")
            raise SystemExit(f"{command} ended with {child.returncode}:\n{output}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def side_by_side(*jobs: Callable[[], Cost], runs: int = RUNS) -> list[Cost]:
    """Runs the jobs in turn, `runs` times over, and returns their medians."""
    rounds = [[job() for job in jobs] for _ in range(runs)]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.cpu_seconds for cost in costs),
            statistics.median(cost.peak_mb for cost in costs),
        )
        for costs in zip(*rounds)
    ]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    """Starts a Markdown table."""
    print(f"\n### {title}\n")
    row(*headings)
    print("|" + "---|" * len(headings))
