"""PNG frames of a light shader, against moderngl with Pillow and with ffmpeg."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from light_shader import Command, megabytes, moderngl, ours
from measure import RUNS, Cost, duration, row, run, side_by_side, table

Peer = Callable[[str, int, Path], Command]


def pillow(size: str, frames: int, folder: Path) -> Command:
    return moderngl(size, frames, folder)


def tuned_pipe(size: str, frames: int, folder: Path) -> Command:
    options = "-pix_fmt rgb24 -compression_level 1 -pred up".split()
    return moderngl(size, frames, "ffmpeg", *options, folder / "%05d.png")


def run_into(folder: Path, command: Command) -> Cost:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return run(command)


def compare(size: str, frames: int, name: str, peer: Peer, goal: str, runs: int = RUNS) -> None:
    with tempfile.TemporaryDirectory() as work:
        a, b = Path(work, "ours"), Path(work, "peer")
        mine, theirs = side_by_side(
            lambda: run_into(a, ours(size, frames, a)),
            lambda: run_into(b, peer(size, frames, b)),
            runs=runs,
        )
        assert len(list(a.iterdir())) == len(list(b.iterdir())) == frames
        row(
            f"{frames} of {size}",
            name,
            duration(mine.seconds),
            duration(theirs.seconds),
            f"{theirs.seconds / mine.seconds:.1f}x",
            f"{theirs.cpu_seconds / mine.cpu_seconds:.1f}x",
            f"{megabytes(a) / megabytes(b):.2f}x",
            goal,
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as work:  # fills the driver's shader cache
        run(ours("64x64", 1, work))
        run(tuned_pipe("64x64", 1, Path(work)))
    headings = ["goldframe", "Peer's time", "Speed", "By CPU time", "File size", "Goal"]
    table("PNG frames", "Frames", "Peer", *headings)
    compare("1280x720", 60, "moderngl and Pillow", pillow, "20x, size 1.4x", runs=max(1, RUNS // 3))
    compare("1280x720", 60, "tuned ffmpeg pipe", tuned_pipe, "2.5x, size 1x")
    compare("3840x2160", 60, "tuned ffmpeg pipe", tuned_pipe, "2.5x, size 1x", max(1, RUNS // 3))


if __name__ == "__main__":
    main()
