"""Pairs of pictures that compress like photographs and like screenshots."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Pixels = NDArray[np.uint8]


def photograph(width: int, height: int, seed: int) -> Pixels:
    """Detail at every scale, mostly in brightness, under a sensor's grain."""
    random = np.random.default_rng(seed)

    def field(finest: int) -> NDArray[np.float32]:
        total = np.zeros((height, width), np.float32)
        for octave in range(finest, 9):
            shape = ((height >> octave) + 2, (width >> octave) + 2)
            cells = Image.fromarray(random.standard_normal(shape, np.float32))
            total += np.asarray(cells.resize((width, height))) * 1.5**octave
        return total

    light = field(0)
    light += 25 * np.sign(field(3))
    colour = np.stack([120 + light + field(2) / 2 for _ in range(3)], axis=2)
    colour += random.normal(0, 0.7, colour.shape)
    pixels: Pixels = np.clip(colour, 0, 255).astype(np.uint8)
    return pixels


def screenshot(width: int, height: int, seed: int) -> Pixels:
    """Cards of smoothed text, some with a photograph, on a plain page."""
    random = np.random.default_rng(seed)
    words = []
    for _ in range(300):
        text = "".join(random.choice(list("etaoinshrdlucmfw"), random.integers(2, 9)))
        word = Image.new("L", (6 * len(text) + 6, 12))
        ImageDraw.Draw(word).text((0, 0), text, fill=255)
        words.append(word.resize((word.width * 3 // 2, 18)))
    photo = photograph(800, 600, seed)
    page = Image.new("RGBA", (width, height), (240, 242, 245, 255))
    for top in range(16, height, 320):
        for left in range(16, width - 400, 470):
            page.paste((255, 255, 255, 255), (left, top, left + 440, top + 300))
            for y in range(top + 12, top + int(random.integers(120, 280)), 24):
                x = left + 12
                while x < left + 350:
                    word = words[random.integers(len(words))]
                    page.paste((30, 34, 48, 255), (x, y), word)
                    x += word.width
            if random.random() < 0.2:
                x, y = (int(at) for at in random.integers(380, size=2))
                picture = Image.fromarray(photo[y : y + 200, x : x + 416])
                page.paste(picture, (left + 12, top + 12))
    return np.array(page)


def with_moved_patch(pixels: Pixels) -> Pixels:
    """Moves a tenth of the width and height by three pixels."""
    height, width = pixels.shape[:2]
    changed = pixels.copy()
    patch = changed[height // 3 :, width // 3 :][: height // 10, : width // 10]
    patch[:] = np.roll(patch, 3, axis=1)
    return changed


def write_pairs(folder: Path) -> None:
    """Writes NAME-expected.png and NAME-actual.png, unless they are there."""
    done = folder / "done"
    if done.exists() and done.stat().st_mtime > Path(__file__).stat().st_mtime:
        return
    folder.mkdir(parents=True, exist_ok=True)
    photo = photograph(1920, 1080, 1)
    regraded = np.roll(photo, 1, axis=1) // 8 * 7 + photo % 8
    page, small = screenshot(1920, 15625, 2), screenshot(512, 400, 3)
    for name, expected, actual in (
        ("photo", photo, with_moved_patch(photo)),
        ("regraded", photo, regraded),
        ("page", page, with_moved_patch(page)),
        ("small", small, with_moved_patch(small)),
    ):
        Image.fromarray(expected).save(folder / f"{name}-expected.png")
        Image.fromarray(actual).save(folder / f"{name}-actual.png")
    done.touch()
