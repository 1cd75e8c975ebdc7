"""Clips of a light shader: the cost beyond ffmpeg's, speed, and memory."""

import os
import shutil
import tempfile
from pathlib import Path

from light_shader import Command, moderngl, ours
from measure import Cost, duration, row, run, side_by_side, table

SIZE, FRAMES = "1280x720", 60


def run_with_spy(work: Path, command: Command, script: str) -> Cost:
    """Runs goldframe with a shell script between it and ffmpeg, which is $real."""
    spy = work / "ffmpeg"
    spy.write_text(f'#!/bin/sh\nreal="{shutil.which("ffmpeg")}"\n{script}\n')
    spy.chmod(0o755)
    return run(command, env={"PATH": f"{work}:{os.environ['PATH']}"}, cwd=work)


def capture_ffmpeg(work: Path) -> list[str]:
    """Returns goldframe's own ffmpeg command, changed to read saved frames."""
    run_with_spy(work, ours(SIZE, FRAMES, "a.mp4"), 'echo "$@" >arguments; tee raw | "$real" "$@"')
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
    title = "Clips, against moderngl piped to ffmpeg, each at its default quality"
    table(title, "Clip", "goldframe", "Pipe", "Speed", "Size")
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


def peak_mb(work: Path, name: str, frames: int) -> float:
    """The peaks of goldframe's largest process and of ffmpeg, added up."""
    kilobytes = work / "kilobytes"
    kilobytes.write_text("0")
    script = 'exec /usr/bin/time -f %M -o kilobytes "$real" "$@"'
    cost = run_with_spy(work, ours("64x36", frames, name), script)
    return cost.peak_mb + int(kilobytes.read_text()) / 1024


def memory(work: Path) -> None:
    table("Peak memory, with ffmpeg's", "Output", "1,000 frames", "10,000", "Growth", "Goal")
    for name in ["frames", "a.mp4", "a.webm", "a.gif", "a.webp", "a.apng", "a.y4m"]:
        few, many = (peak_mb(work, name, frames) for frames in (1000, 10000))
        row(name, f"{few:.0f} MB", f"{many:.0f} MB", f"{many / few - 1:+.1%}", "at most +10%")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        for part in (overhead, speed, memory):
            part(Path(name))


if __name__ == "__main__":
    main()
