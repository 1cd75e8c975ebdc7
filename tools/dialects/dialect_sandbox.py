"""GLSL Sandbox: every file that comes with glslsandbox-player, against a small
WebGL 1 host of our own, sandbox.js."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Iterator

from cases import FPS, HEIGHT, WIDTH, Case, Settings, shuffled
from experiments import NUDGED_FUNCTIONS, EXPERIMENTS, nudge, rounding_experiment
from reference import HERE, Request


def make_case(path: Path, compared: bool, out: Path | None) -> Case:
    code = path.read_text(errors="replace")
    job = {"code": code, "width": WIDTH, "height": HEIGHT, "fps": FPS}
    # The backbuffer makes each frame depend on all before it.
    first, frame = (0, 3) if "sampler2D" in code else (FPS, FPS)
    if compared:
        job |= {"first": first, "frame": frame}
    return Case(path.stem, path, frames=[frame if compared else 0],
                request=Request([HERE / "sandbox.js"], "sandbox", job),
                experiments=partial(experiments, path, code, out / path.stem) if out else None)


def experiments(path: Path, code: str, out: Path) -> Iterator[tuple[str, Case]]:
    lines = code.splitlines(keepends=True)
    extensions = "".join(line for line in lines if line.lstrip().startswith("#extension"))
    rest = "".join(line for line in lines if not line.lstrip().startswith("#extension"))

    def with_prelude(prelude: str, label: object) -> Case:
        experiment = out / f"{path.stem}.{label}.frag"
        experiment.write_text(f"{extensions}precision highp float;\n{prelude}{rest}")
        return make_case(experiment, True, None)

    for index, (cause, prelude) in enumerate(EXPERIMENTS):
        yield cause, with_prelude(prelude, index)
    for index, prelude in enumerate([nudge("gl_FragCoord"), NUDGED_FUNCTIONS]):
        yield rounding_experiment(with_prelude(prelude, f"nudged{index}"), out)


def cases(settings: Settings) -> Iterator[Case]:
    files = (settings.collections / "glslsandbox-player/src").glob("*.frag")
    for index, path in enumerate(shuffled(files, settings.seed)):
        yield make_case(path, index < settings.compare, settings.out)
