"""Command lines that render plasma.frag, for goldframe and for its peers."""

import sys
from pathlib import Path

from measure import DEVICE, GOLDFRAME, ROOT

SHADER = ROOT / "tools" / "bench" / "plasma.frag"
Command = list[str | Path]


def ours(size: str, frames: int, out: str | Path, *more: str) -> Command:
    options = ["--device", DEVICE, "--size", size, "--frames", f"0:{frames}"]
    return [GOLDFRAME, "render", SHADER, *options, "-o", out, *more]


def moderngl(size: str, frames: int, *saver: str | Path) -> Command:
    script = ROOT / "tools" / "bench" / "moderngl_frames.py"
    return [sys.executable, script, SHADER, size, str(frames), *saver]


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir()) / 1e6
