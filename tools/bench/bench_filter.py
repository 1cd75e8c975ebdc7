"""A video through a light shader to MP4: speed, seeking and memory."""

import sys
import tempfile
from pathlib import Path

from bench_video import run_with_spy
from light_shader import Command
from measure import DEVICE, GOLDFRAME, ROOT, duration, row, run, side_by_side, table

SIZE, FRAMES = "1920x1080", 120
HERE = ROOT / "tools" / "bench"
FFMPEG = ["ffmpeg", "-v", "error", "-y"]
# What goldframe asks of x264 by default.
SAME_ENCODER = ["-preset", "veryfast", "-crf", "18"]


def make_video(path: Path, size: str, frames: int, *options: str) -> Path:
    """Moving shapes with a little grain, as a camera would add."""
    source = f"testsrc2=s={size}:r=30,noise=alls=4:allf=t"
    inputs = ["-f", "lavfi", "-i", source, *options, "-frames:v", str(frames)]
    run([*FFMPEG, *inputs, "-g", "60", "-preset", "veryfast", "-crf", "20", path])
    return path


def ours(video: Path, out: Path, *more: str) -> Command:
    options = ["--device", DEVICE, "--set", f"video={video}", *more]
    return [GOLDFRAME, "render", HERE / "grade.frag", *options, "-o", out]


def peer(video: Path, out: Path, *options: str) -> Command:
    script: Command = [sys.executable, HERE / "moderngl_filter.py", HERE / "grade.frag"]
    return [*script, SIZE, video, "-pix_fmt", "yuv420p", *options, out]


def speed(work: Path) -> None:
    video, out = make_video(work / "in.mp4", SIZE, FRAMES), work / "out.mp4"
    mine, *others = side_by_side(
        lambda: run(ours(video, out)),
        lambda: run(peer(video, out)),
        lambda: run(peer(video, out, *SAME_ENCODER)),
        lambda: run([*FFMPEG, "-i", video, *SAME_ENCODER, out]),
    )
    names = [
        "moderngl between two pipes, with ffmpeg's defaults",
        "The same, with goldframe's encoder settings",
        "ffmpeg alone, decoding and encoding with those",
    ]
    table(f"{FRAMES} frames of {SIZE} filtered to MP4", "Program", "Time", "CPU", "Our speed")
    for name, cost in zip(["goldframe", *names], [mine, *others]):
        ratio = f"{cost.seconds / mine.seconds:.2f}x"
        row(name, duration(cost.seconds), duration(cost.cpu_seconds), ratio)


def peak_mb(work: Path, video: Path) -> float:
    """The peaks of goldframe's largest process and of its largest ffmpeg, added up."""
    kilobytes = work / "kilobytes"
    kilobytes.write_text("")
    script = 'exec /usr/bin/time -f %M -a -o kilobytes "$real" "$@"'
    cost = run_with_spy(work, ours(video, work / "out.mp4"), script)
    return cost.peak_mb + max(map(int, kilobytes.read_text().split())) / 1024


def length(work: Path) -> None:
    table("Videos of 160x90 with sound", "Frames", "Peak memory, with ffmpeg's", "Last frame alone")
    for frames in (1000, 10000):
        sound = ["-f", "lavfi", "-i", f"sine=d={frames / 30}"]
        video = make_video(work / "long.mp4", "160x90", frames, *sound)
        last = run(ours(video, work / "last.png", "--frames", str(frames - 1)))
        row(f"{frames:,}", f"{peak_mb(work, video):.0f} MB", duration(last.seconds))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        for part in (speed, length):
            part(Path(name))


if __name__ == "__main__":
    main()
