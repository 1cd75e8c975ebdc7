"""`goldframe diff` against odiff's native binary, on generated pictures."""

import multiprocessing
import tempfile
from collections.abc import Sequence
from pathlib import Path

from measure import BUILD, GOLDFRAME, RUNS, duration, row, run, side_by_side, table

ODIFF = BUILD / "peers" / "odiff"
INPUTS = BUILD / "bench-diff"


def make_inputs() -> None:
    # Imported in a child, since a process starts with its parent's peak memory.
    import diff_pictures

    diff_pictures.write_pairs(INPUTS)


def compare(
    title: str,
    pair: str,
    goal: str,
    ours: Sequence[str | Path] = (),
    theirs: Sequence[str | Path] = (),
) -> None:
    files = [INPUTS / f"{pair}-expected.png", INPUTS / f"{pair}-actual.png"]
    goldframe, odiff = side_by_side(
        lambda: run([GOLDFRAME, "diff", *files, *ours], statuses=(0, 1)),
        lambda: run([ODIFF, *files, *theirs], statuses=(0, 22)),
        runs=RUNS * (7 if pair == "small" else 2) + 1,
    )
    row(
        title,
        duration(goldframe.seconds),
        duration(odiff.seconds),
        f"{odiff.seconds / goldframe.seconds:.2f}x",
        f"{goldframe.peak_mb:.0f} MB, {odiff.peak_mb:.0f} MB",
        goal,
    )


def main() -> None:
    maker = multiprocessing.Process(target=make_inputs)
    maker.start()
    maker.join()
    if maker.exitcode != 0:
        raise SystemExit("the pictures could not be made")
    table("Comparing", "Work", "goldframe", "odiff", "Speed", "Peak memory", "Goal")
    compare("1920x1080 photograph, 1% changed", "photo", "2x")
    compare("the same, every pixel changed", "regraded", "2x")
    compare("30 MP screenshot", "page", "2x, a quarter of the memory")
    compare("0.2 MP screenshot", "small", "1x")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "diff.png"
        compare("photograph, with `-o`", "photo", "4x", ["-o", out], [out])
        compare("the same, every pixel changed", "regraded", "4x", ["-o", out], [out])
    compare("`flip`, 1% changed", "photo", "0.4x", ["--metric", "flip"])
    compare("`flip`, every pixel changed", "regraded", "0.4x", ["--metric", "flip"])
    compare("`ssim`, every pixel changed", "regraded", "none", ["--metric", "ssim"])
    compare("`pixelmatch`, the same", "regraded", "none", ["--metric", "pixelmatch"])


if __name__ == "__main__":
    main()
