"""What a dialect gives run.py.

A module named dialect_NAME.py defines `cases(settings: Settings)`, which yields
a Case for each file, and nothing if its collection is not there.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, Sequence

from reference import Picture, Request

WIDTH, HEIGHT, FPS = 128, 72, 30


@dataclass(frozen=True)
class Settings:
    collections: Path  # holds a checkout of each, under its repository's name
    out: Path  # this dialect's folder, for files that a case needs
    seed: int
    sample: int  # files to render, of a collection that is too large
    compare: int  # files of each group to compare, likewise


@dataclass(frozen=True)
class Case:
    """One run of `goldframe render PATH --size .. --fps .. --placeholders`."""

    name: str  # unique in its dialect, and fit for a folder
    path: Path
    frames: Sequence[int] = (0,)
    arguments: Sequence[str] = ()
    # With none, the file counts as one that its host accepts. If the response has
    # pictures, one for each of `frames`, goldframe's must match them.
    request: Request | None = None
    group: str = "compared"  # matches are counted by group
    # Replaces that comparison. It takes goldframe's pictures and the reference renderer's,
    # and returns None if the case is not to be counted.
    criterion: Callable[[Sequence[Picture], Sequence[Picture]], bool | None] | None = None
    # Tried in order after a mismatch: a cause, and the case with that cause
    # taken away. The first that then matches names the cause.
    experiments: Callable[[], Iterable[tuple[str, Case]]] | None = None


def shuffled(paths: Iterable[Path], seed: int) -> list[Path]:
    """Orders by a hash of seed and name, so a sample is the same whether the
    folder holds the whole collection or only the files that get picked."""
    return sorted(paths, key=lambda p: hashlib.sha256(f"{seed}{p.name}".encode()).digest())


def share_off(a: Picture, b: Picture) -> float:
    """The share of pixels that are more than 8 levels off in some channel."""
    return float((abs(a.astype(int) - b).max(axis=2) > 8).mean())


def pictures_match(ours: Sequence[Picture], theirs: Sequence[Picture]) -> bool:
    return all(share_off(a, b) <= 0.01 for a, b in zip(ours, theirs, strict=True))
