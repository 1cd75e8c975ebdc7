"""Input images that goldframe and the reference renderer can both read. They have the
frame's size, so that neither host's scaling is what gets compared."""

from __future__ import annotations

import base64
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from cases import HEIGHT, WIDTH
from reference import Picture


@dataclass(frozen=True)
class Input:
    path: Path
    pixels: Picture


def data_url(path: Path) -> str:
    return f"data:image/png;base64,{base64.b64encode(path.read_bytes()).decode()}"


def make_input(folder: Path, number: int) -> Input:
    """Ramps, waves and a disc: smooth parts and edges, and no symmetry."""
    y, x = np.mgrid[0:HEIGHT, 0:WIDTH] / HEIGHT
    disc = np.hypot(x - 0.5 - 0.4 * (number % 3), y - 0.4) < 0.22
    channels = [x * HEIGHT / WIDTH, 0.5 + 0.4 * np.sin((7 + 2 * number) * y + 3 * x),
                np.where(disc, 0.95, 0.1 + 0.5 * y)]
    pixels = np.round(255 * np.roll(np.dstack(channels), number, axis=2)).astype(np.uint8)
    path = folder / f"input{number}.png"
    Image.fromarray(pixels).save(path)
    return Input(path, pixels)
