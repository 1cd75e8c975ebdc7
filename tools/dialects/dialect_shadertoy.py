"""Shadertoy: a seeded sample of API files. Those whose inputs it knows are also
drawn by a small host of our own, shadertoy.js."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Iterator, Sequence

from PIL import Image

from cases import FPS, HEIGHT, WIDTH, Case, Settings, shuffled
from images import data_url, make_input
from experiments import NUDGED_FUNCTIONS, EXPERIMENTS, nudge, rounding_experiment
from reference import HERE, Request

INPUT_FREE, BUFFERS, MEDIA = "input-free", "with buffers", "with media"

# Causes that are taken away by replacing text in the JSON.
REPLACEMENTS = [
    ("__LINE__, which counts the host's own lines", "__LINE__", "1"),
    ("how mipmaps are made and chosen", '"filter": "mipmap"', '"filter": "linear"'),
]


def passes_of(document: Any) -> list[Any]:
    return list(document.get("Shader", {}).get("renderpass", []))


def group_of(passes: list[Any]) -> str | None:
    kinds = {entry["type"] for entry in passes} - {"common", "sound"}
    inputs = {given["ctype"] for entry in passes for given in entry["inputs"]}
    if kinds == {"image"} and not inputs:
        return INPUT_FREE
    if kinds == {"image", "buffer"} and inputs == {"buffer"}:
        return BUFFERS
    media = inputs - {"buffer"}
    if kinds - {"buffer"} == {"image"} and media and media <= {"texture", "cubemap", "keyboard"}:
        return MEDIA
    return None


def make_media(folder: Path) -> list[str]:
    """Writes the faces of a cubemap, whose first also serves as every texture."""
    folder.mkdir(exist_ok=True)
    paths = [folder / (f"picture_{face}.png" if face else "picture.png") for face in range(6)]
    for face, path in enumerate(paths):
        Image.fromarray(make_input(folder, face).pixels).resize((64, 64)).save(path)
    return [data_url(path) for path in paths]


@dataclass(frozen=True)
class CaseBuilder:
    out: Path
    media: Sequence[str]

    def case(self, path: Path, document: Any, group: str | None) -> Case:
        """`group` is None for a file that is not compared."""
        passes = passes_of(document)
        job = {"passes": passes, "width": WIDTH, "height": HEIGHT, "fps": FPS}
        buffered = any(entry["type"] == "buffer" for entry in passes)
        frame = 0 if not group else 3 if buffered else FPS
        if group:
            # The site never clears, so a discarded pixel shows an earlier frame.
            history = buffered or any("discard" in entry["code"] for entry in passes)
            job |= {"frame": frame, "first": 0 if history else frame}
        if group == MEDIA:
            job["media"] = self.media
        scripts = [HERE / "images.js", HERE / "shadertoy.js"]
        return Case(path.stem, path, [frame], [f"--media={self.out / 'media'}"],
                    Request(scripts, "shadertoy", job), group=group or "")

    def with_media(self, path: Path, document: Any) -> Path:
        """Points the document at our pictures, and returns where it is saved."""
        for given in (given for entry in passes_of(document) for given in entry["inputs"]):
            if given["ctype"] in ("texture", "cubemap"):
                given["src"] = "/media/a/picture.png"
            if given["ctype"] == "cubemap":
                given["sampler"]["vflip"] = "false"
        saved = self.out / "media" / path.name
        saved.write_text(json.dumps(document))
        return saved

    def experiments(self, name: str, document: Any,
                    group: str | None) -> Iterator[tuple[str, Case]]:
        def edited(prelude: str, label: object, old: str = "", new: str = "") -> Case:
            changed = json.loads(json.dumps(document).replace(old, new))
            passes = passes_of(changed)
            for entry in [entry for entry in passes if entry["type"] == "common"][:1] or passes:
                entry["code"] = prelude + entry["code"]
            experiment = self.out / name / f"{name}.{label}.json"
            experiment.write_text(json.dumps(changed))
            return self.case(experiment, changed, group)

        for index, (cause, old, new) in enumerate(REPLACEMENTS):
            if old in json.dumps(document):
                yield cause, edited("", f"replaced{index}", old, new)
        for index, (cause, prelude) in enumerate(EXPERIMENTS):
            yield cause, edited(prelude, index)
        for index, prelude in enumerate([nudge("iResolution", "iTime"), NUDGED_FUNCTIONS]):
            yield rounding_experiment(edited(prelude, f"nudged{index}"), self.out / name)


def cases(settings: Settings) -> Iterator[Case]:
    files = (settings.collections / "shadertoy-api-shaders/shaders").glob("*.json")
    builder = CaseBuilder(settings.out, make_media(settings.out / "media"))
    compared: Counter[str | None] = Counter()
    for path in shuffled(files, settings.seed)[:settings.sample]:
        document = json.loads(path.read_text())
        group = group_of(passes_of(document))
        compared[group] += 1
        if compared[group] > settings.compare:
            group = None
        if group == MEDIA:
            path = builder.with_media(path, document)
        yield replace(builder.case(path, document, group),
                      experiments=partial(builder.experiments, path.stem, document, group))
