"""Shadertoy: a seeded sample of API files. Those that need no media are also
drawn by a small host of our own, shadertoy.js."""

from __future__ import annotations

import copy
import json
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any, Iterator

from cases import FPS, HEIGHT, WIDTH, Case, Settings, shuffled
from probes import NUDGED_FUNCTIONS, PROBES, nudge, rounding_probe
from witness import HERE, Question

FRAMES = {"input-free": FPS, "with buffers": 3}


def passes_of(document: Any) -> list[Any]:
    return list(document.get("Shader", {}).get("renderpass", []))


def group_of(passes: list[Any]) -> str | None:
    kinds = {entry["type"] for entry in passes} - {"common", "sound"}
    inputs = {given["ctype"] for entry in passes for given in entry["inputs"]}
    if kinds == {"image"} and not inputs:
        return "input-free"
    return "with buffers" if kinds == {"image", "buffer"} and inputs == {"buffer"} else None


def make_case(path: Path, document: Any, group: str | None, out: Path | None) -> Case:
    """`group` is None for a file that is not compared; `out` is for probes."""
    job = {"passes": passes_of(document), "width": WIDTH, "height": HEIGHT, "fps": FPS}
    frame = FRAMES[group] if group else 0
    if group:
        # The site never clears, so a discarded pixel shows an earlier frame.
        history = group == "with buffers" or any("discard" in p["code"] for p in job["passes"])
        job |= {"frame": frame, "first": 0 if history else frame}
    return Case(path.stem, path, frames=[frame], group=group or "",
                question=Question([HERE / "shadertoy.js"], "shadertoy", job),
                probes=partial(probes, path, document, group, out / path.stem) if out else None)


def probes(path: Path, document: Any, group: str | None, out: Path) -> Iterator[tuple[str, Case]]:
    def with_prelude(prelude: str, label: object) -> Case:
        changed = copy.deepcopy(document)
        passes = passes_of(changed)
        for entry in [entry for entry in passes if entry["type"] == "common"] or passes:
            entry["code"] = prelude + entry["code"]
        probe = out / f"{path.stem}.{label}.json"
        probe.write_text(json.dumps(changed))
        return make_case(probe, changed, group, None)

    for index, (cause, prelude) in enumerate(PROBES):
        yield cause, with_prelude(prelude, index)
    for index, prelude in enumerate([nudge("iResolution", "iTime"), NUDGED_FUNCTIONS]):
        yield rounding_probe(with_prelude(prelude, f"nudged{index}"), out)


def cases(settings: Settings) -> Iterator[Case]:
    files = (settings.collections / "shadertoy-api-shaders/shaders").glob("*.json")
    compared: Counter[str | None] = Counter()
    for path in shuffled(files, settings.seed)[:settings.sample]:
        document = json.loads(path.read_text())
        group = group_of(passes_of(document))
        compared[group] += 1
        # Each of those costs several frames of several passes.
        limit = settings.compare // 4 if group == "with buffers" else settings.compare
        yield make_case(path, document, group if compared[group] <= limit else None, settings.out)
