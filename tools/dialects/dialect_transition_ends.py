"""gl-transitions must show the first image at progress 0 and the second at 1.
The few that do not in WebGL either are not counted."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Iterator, Sequence

from cases import FPS, Case, Settings, pictures_match
from dialect_transition import files, make_case
from images import Input, make_input
from reference import Picture


def shows_ends(inputs: Sequence[Input], ours: Sequence[Picture],
               theirs: Sequence[Picture]) -> bool | None:
    ends = [image.pixels for image in inputs[:2]]
    return pictures_match(ours, ends) if pictures_match(theirs, ends) else None


def cases(settings: Settings) -> Iterator[Case]:
    inputs = [make_input(settings.out, number) for number in range(3)]
    for path in files(settings):
        yield replace(make_case(path, inputs, [0, FPS]), criterion=partial(shows_ends, inputs),
                      group="both images, where WebGL shows them")
