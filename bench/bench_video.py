"""Clips of a light shader: the cost beyond ffmpeg's, speed, and memory."""

import os
import shutil
import tempfile
from pathlib import Path

from light_shader import moderngl, ours
from measure import duration, row, run, side_by_side, table

SIZE, FRAMES = "1280x720", 60


def capture_ffmpeg(work: Path) -> list[str]:
    """Returns goldframe's own ffmpeg command, changed to read saved frames."""
    spy = work / "ffmpeg"
    spy.write_text(
        f'#!/bin/sh\necho "$@" >"{work}/arguments"\n'
        f'tee "{work}/raw" | "{shutil.which("ffmpeg")}" "$@"\n'
    )
    spy.chmod(0o755)
    run(ours(SIZE, FRAMES, work / "a.mp4"), env={"PATH": f"{work}:{os.environ['PATH']}"})
    words = (work / "arguments").read_text().replace("pipe:0", "raw").split()
    return ["ffmpeg", *words[:-1], "alone.mp4"]


def overhead(work: Path) -> None:
    encode = capture_ffmpeg(work)
    mine, encoding, drawing = side_by_side(
        lambda: run(ours(SIZE, FRAMES, work / "a.mp4")),
        lambda: run(encode, cwd=work),
        lambda: run(moderngl(SIZE, FRAMES)),
    )
    parts = encoding.cpu_seconds + drawing.cpu_seconds
    table("MP4, CPU time", "Frames", "goldframe", "ffmpeg alone", "Drawing alone", "Extra", "Goal")
    row(
        f"{FRAMES} of {SIZE}",
        *(duration(cost.cpu_seconds) for cost in (mine, encoding, drawing)),
        f"{mine.cpu_seconds / parts - 1:+.0%}",
        "at most +10%",
    )


def speed(work: Path) -> None:
    table("Clips, against moderngl piped to ffmpeg", "Clip", "goldframe", "Pipe", "Speed", "Size")
    size = "640x360"
    for name, options in [
        ("a.mp4", "-pix_fmt yuv420p"),
        ("a.webm", "-pix_fmt yuv420p"),
        ("a.gif", "-vf vflip,split[a][b];[a]palettegen[p];[b][p]paletteuse"),
        ("a.webp", "-loop 0"),
        ("a.apng", "-plays 0 -pix_fmt rgb24"),
    ]:
        a, b = work / name, work / f"peer-{name}"
        mine = run(ours(size, FRAMES, a))
        theirs = run(moderngl(size, FRAMES, "ffmpeg", *options.split(), b))
        row(
            f"{a.suffix}, {FRAMES} frames of {size}",
            duration(mine.seconds),
            duration(theirs.seconds),
            f"{theirs.seconds / mine.seconds:.1f}x",
            f"{a.stat().st_size / b.stat().st_size:.2f}x",
        )


def memory(work: Path) -> None:
    table("Peak memory of the largest process", "Output", "1,000 frames", "10,000", "Growth", "Goal")
    for name in ["frames", "a.mp4", "a.webm", "a.gif", "a.webp", "a.apng", "a.y4m"]:
        few, many = (run(ours("64x36", count, work / name)).peak_mb for count in (1000, 10000))
        row(name, f"{few:.0f} MB", f"{many:.0f} MB", f"{many / few - 1:+.1%}", "at most +10%")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        for part in (overhead, speed, memory):
            part(Path(name))


if __name__ == "__main__":
    main()
