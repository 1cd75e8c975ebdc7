"""gl-transitions: every file, at two points on its way, against a small
WebGL 1 host of our own, transition.js."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Iterator, Sequence

from cases import FPS, HEIGHT, WIDTH, Case, Settings
from images import Input, data_url, make_input
from experiments import EXPERIMENTS
from reference import HERE, Request


def make_case(path: Path, inputs: Sequence[Input], frames: Sequence[int]) -> Case:
    """Progress is the time in seconds."""
    code = path.read_text(errors="replace")
    extra = [line.split()[2].rstrip(";") for line in code.splitlines()
             if line.split()[:2] == ["uniform", "sampler2D"]]
    images = dict(zip(["from", "to", *extra], inputs))
    job = {"code": code, "width": WIDTH, "height": HEIGHT,
           "progress": [frame / FPS for frame in frames],
           "images": {name: data_url(image.path) for name, image in images.items()}}
    arguments = ["--set=progress=t", *(f"--set={name}={image.path}"
                                       for name, image in images.items())]
    return Case(path.stem, path, frames, arguments,
                Request([HERE / "images.js", HERE / "transition.js"], "transition", job))


def experiments(path: Path, inputs: Sequence[Input], frames: Sequence[int],
           out: Path) -> Iterator[tuple[str, Case]]:
    for index, (cause, prelude) in enumerate(EXPERIMENTS):
        experiment = out / f"{path.stem}.{index}.glsl"
        experiment.write_text(prelude + path.read_text(errors="replace"))
        yield cause, make_case(experiment, inputs, frames)


def files(settings: Settings) -> list[Path]:
    return sorted((settings.collections / "gl-transitions/transitions").glob("*.glsl"))


def cases(settings: Settings) -> Iterator[Case]:
    inputs = [make_input(settings.out, number) for number in range(3)]
    frames = [FPS * 3 // 10, FPS * 7 // 10]
    for path in files(settings):
        yield replace(make_case(path, inputs, frames), group="progress 0.3 and 0.7",
                      experiments=partial(experiments, path, inputs, frames, settings.out))
