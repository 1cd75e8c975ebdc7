"""`goldframe diff` against odiff's native binary, on generated pictures, and the
library against `goldframe diff`."""

import multiprocessing
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from measure import (
    BUILD,
    GOLDFRAME,
    RUNS,
    Cost,
    duration,
    row,
    run,
    side_by_side,
    table,
)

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


def call_library(pixels: bytes, folder: Path, status: int) -> Cost:
    output = subprocess.check_output(
        [BUILD / "time_library", "a"], input=pixels, cwd=folder
    ).split()
    if int(output[0]) != status:
        raise SystemExit(f"the library returned {int(output[0])}, not {status}")
    return Cost(float(output[1]), 0, 0)


def compare_in_memory(title: str, source: Path, approved: bool) -> None:
    from PIL import Image

    picture = Image.open(source).convert("RGBA").crop((0, 0, 1920, 1080))
    pixels = picture.tobytes()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        golden = folder / "reference_images" / "a.png"
        if approved:
            call_library(pixels, folder, status=2)
            run([GOLDFRAME, "approve", "--all", "--goldens", golden.parent], cwd=folder)
        else:
            golden.parent.mkdir()
            picture.save(golden)
        copy = shutil.copy(golden, folder / "b.png")
        library, diff = side_by_side(
            lambda: call_library(pixels, folder, status=0),
            lambda: run([GOLDFRAME, "diff", golden, copy]),
            runs=RUNS * 5,
        )
    ratio = f"{library.seconds / diff.seconds:.2f}"
    row(title, duration(library.seconds), duration(diff.seconds), ratio, "0.6")


def time_library() -> None:
    table("A 1080p frame in memory", "Equal golden", "Library", "`diff`", "Ratio", "Goal")
    for kind, pair in (("photograph", "photo"), ("screenshot", "page")):
        source = INPUTS / f"{pair}-expected.png"
        compare_in_memory(f"{kind}, written by `approve`", source, approved=True)
        compare_in_memory(f"{kind}, written by Pillow", source, approved=False)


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
    time_library()  # last, since it raises this process's peak memory


if __name__ == "__main__":
    main()
