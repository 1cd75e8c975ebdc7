"""Seeded regressions in pixels. Each takes an RGB frame and gives a pair."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Frame = NDArray[np.float64]  # whole levels going in; rounded and clamped coming out
Pair = tuple[Frame, Frame]
Fault = Callable[[Frame, Generator], Pair]
Places = tuple[NDArray[np.int64], NDArray[np.int64]]  # rows and columns

MAGENTA = (255, 0, 255)
# The digits of a 5x7 pixel font, with each row as bits.
DIGITS = (
    (14, 17, 17, 17, 17, 17, 14),
    (4, 12, 4, 4, 4, 4, 14),
    (14, 17, 1, 2, 4, 8, 31),
    (14, 17, 1, 6, 1, 17, 14),
    (2, 6, 10, 18, 31, 2, 2),
    (31, 16, 30, 1, 1, 17, 14),
    (14, 17, 16, 30, 17, 17, 14),
    (31, 1, 2, 4, 8, 8, 8),
    (14, 17, 17, 14, 17, 17, 14),
    (14, 17, 17, 15, 1, 17, 14),
)


def load(path: Path) -> Frame:
    return np.asarray(Image.open(path).convert("RGB"), dtype=np.float64)


def is_blank(frame: Frame) -> bool:
    return bool((frame == frame[0, 0]).all())


def is_plainly_different(expected: Frame, actual: Frame) -> bool:
    return bool((np.abs(expected - actual) > 2).any(axis=2).mean() >= 0.001)


def somewhere(frame: Frame, random: Generator, height: int, width: int) -> tuple[slice, slice]:
    y = random.integers(frame.shape[0] - height + 1)
    x = random.integers(frame.shape[1] - width + 1)
    return slice(y, y + height), slice(x, x + width)


def patch(frame: Frame, random: Generator) -> Pair:
    actual = frame.copy()
    actual[somewhere(frame, random, 3, 3)] = random.integers(256, size=3)
    return frame, actual


def tint(frame: Frame, random: Generator) -> Pair:
    actual = frame.copy()
    side = int(random.choice([8, 16, 32]))
    area = actual[somewhere(frame, random, side, side)][..., random.integers(3)]
    area += 3 if area.mean() < 128 else -3
    return frame, actual


def wrong_pixel(frame: Frame, random: Generator) -> Pair:
    """By 3 to 100 levels, where the 3x3 around it spans at most one."""
    actual = frame.copy()
    span = ndimage.morphological_gradient(frame, size=(3, 3, 1)).max(axis=2)
    flat = np.argwhere(span <= 1)
    if len(flat):
        at = (*random.choice(flat), random.integers(3))
        actual[at] += random.choice([3, 5, 10, 30, 100]) * (1 if frame[at] < 128 else -1)
    return frame, actual


def redrawn(frame: Frame, where: Places, color: tuple[int, int, int]) -> Pair:
    """White marks on the dimmed frame, and then the same marks in `color`."""
    expected = np.floor(frame * 0.6)
    actual = expected.copy()

    expected[where], actual[where] = 255, color
    return expected, actual


def sparks(color: tuple[int, int, int]) -> Fault:
    def fault(frame: Frame, random: Generator) -> Pair:
        count = random.choice([1, 5, 50])
        rows, columns = (random.integers(side, size=count) for side in frame.shape[:2])
        return redrawn(frame, (rows, columns), color)

    return fault


def stroke(frame: Frame, random: Generator) -> Places:
    """A line one pixel wide and 12 to 150 long, in any direction."""
    length = int(random.choice([12, 40, 150]))
    rows, columns = somewhere(frame, random, length, length)
    steps = np.arange(length)
    across = np.round(steps * random.choice([0, 0.3, 1])).astype(np.int64)
    down, right = (steps, across) if random.random() < 0.5 else (across, steps)
    return rows.start + down, columns.start + right


def line(color: tuple[int, int, int]) -> Fault:
    return lambda frame, random: redrawn(frame, stroke(frame, random), color)


def new_line(frame: Frame, random: Generator) -> Pair:
    actual = frame.copy()
    actual[stroke(frame, random)] = MAGENTA
    return frame, actual


def changed_glyph(frame: Frame, random: Generator) -> Pair:
    """A white number on the dimmed frame, and then the same with another last digit."""
    area = somewhere(frame, random, 7, 18)
    leading = list(random.integers(10, size=2))
    pair = np.floor(frame * 0.6), np.floor(frame * 0.6)
    for picture, last in zip(pair, random.choice(10, size=2, replace=False)):
        glyphs = [np.array(DIGITS[digit])[:, None] >> np.arange(5, -1, -1) & 1 for digit in (*leading, last)]
        picture[area][np.hstack(glyphs) == 1] = 255
    return pair


def transparent(frame: Frame, random: Generator) -> Pair:
    expected = np.dstack([frame, np.full(frame.shape[:2], 255.0)])
    area = somewhere(frame, random, 24, 24)
    expected[area] = 255
    actual = expected.copy()
    actual[area][..., 3] = 0
    return expected, actual


def everywhere(change: Callable[[Frame], object]) -> Fault:
    return lambda frame, _: (frame, np.asarray(change(frame)))


def noise(levels: int) -> Fault:
    return lambda frame, random: (frame, frame + random.integers(-levels, levels + 1, frame.shape))


def banding(bits: int) -> Fault:
    step = 255 / (2**bits - 1)
    return everywhere(lambda frame: (frame / step).round() * step)


FAULTS: dict[str, Fault] = {
    "2% gain": everywhere(lambda frame: frame * 1.02),
    "gamma 1.05": everywhere(lambda frame: 255 * (frame / 255) ** 1.05),
    "one-pixel shift": everywhere(lambda frame: np.hstack([frame[:, :1], frame[:, :-1]])),
    "blur": everywhere(lambda frame: ndimage.gaussian_filter(frame, (0.5, 0.5, 0))),
    "5-bit colour": banding(5),
    "3x3 patch": patch,
    "local 3-level tint": tint,
    "one wrong pixel in a flat area": wrong_pixel,
    "sparks recoloured": sparks((255, 60, 40)),
    "sparks dimmed": sparks((180, 180, 180)),
    "line recoloured": line((255, 60, 40)),
    "line dimmed": line((180, 180, 180)),
    "line added": new_line,
    "changed glyph": changed_glyph,
    "noise of 3 levels": noise(3),
    "white turned transparent": transparent,
    "change of size": everywhere(lambda frame: frame[:-1]),
}

# No pixel moves by 3 levels, so these are outside the definition of a regression.
FAINT_FAULTS: dict[str, Fault] = {
    "one level brighter": everywhere(lambda frame: frame + 1),
    "6-bit banding": banding(6),
    "noise of 2 levels": noise(2),
}
