"""ISF: every file of Vidvox's collection. Those that npm's
interactive-shader-format can draw are compared with it.

That renderer departs from the specification in three ways. It swaps buffers
after the frame, so a pass sees what an earlier one drew a frame late. Its
IMG_PIXEL divides by the size of the pass, not of the image. And it cuts the
arguments of IMG_PIXEL and IMG_NORM_PIXEL at a second comma, so that vec2(x, y)
becomes vec2(x). A file with no history is drawn until it has settled. If a
picture then differs, isf.js puts the three right, to see if they are the cause.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Iterator, Mapping, Sequence

from cases import FPS, HEIGHT, WIDTH, Case, Settings
from images import Input, data_url, make_input
from experiments import EXPERIMENTS
from reference import HERE, Request


def bundle(package: Path, out: Path) -> Path:
    """The package's own bundles export nothing, so wrap its modules for isf.js."""
    modules = [*sorted(package.glob("src/*.js")), *sorted(package.glob("vendor/*.js"))]
    path = out / "renderer.js"
    path.write_text("const isfModules = {" + "".join(
        f"{module.stem}(require, module, exports) {{\n{module.read_text()}\n}},"
        for module in modules) + "};")
    return path


def moved_values(header: Mapping[str, Any]) -> dict[str, float]:
    """Many filters do nothing by default, so each slider is moved 0.37 of the way
    to its further end. That fraction puts few edges exactly on a pixel."""
    values = {}
    for entry in header.get("INPUTS", []):
        if entry["TYPE"] == "float":
            start, low, high = entry.get("DEFAULT", 0), entry.get("MIN", 0), entry.get("MAX", 1)
            end = low if abs(low - start) > abs(high - start) else high
            values[entry["NAME"]] = round(start + 0.37 * (end - start), 5)
    return values


@dataclass(frozen=True)
class CaseBuilder:
    scripts: Sequence[Path]
    inputs: Sequence[Input]
    out: Path

    def case(self, path: Path, original: Path, corrected: bool) -> Case:
        code = path.read_text(errors="replace")
        header = json.loads(code[code.index("/*") + 2:code.index("*/")])
        passes = header.get("PASSES", [])
        history = any(key.upper() == "PERSISTENT" and value
                      for entry in passes for key, value in entry.items())
        names = [entry["NAME"] for entry in header["INPUTS"] if entry["TYPE"] == "image"]
        images = {name: self.inputs[index % len(self.inputs)].path
                  for index, name in enumerate(names)}
        images |= {name: original.parent / entry["PATH"]
                   for name, entry in header.get("IMPORTED", {}).items()}
        values = moved_values(header)
        vertex = original.with_suffix(".vs")
        frames = list(range(6)) if history else [FPS + 7] * max(len(passes), 1)
        job = {"code": code, "width": WIDTH, "height": HEIGHT, "fps": FPS, "frames": frames,
               "vertex": vertex.read_text() if vertex.exists() else None,
               "values": values, "corrected": corrected,
               "images": {name: data_url(file) for name, file in images.items()}}
        given = values | {name: file for name, file in images.items()
                          if name in names or path != original}
        return Case(original.stem, path, frames[-1:],
                    [f"--set={name}={value}" for name, value in given.items()],
                    Request(self.scripts, "isf", job),
                    group="persistent buffers" if history
                    else "several passes" if len(passes) > 1 else "one pass")

    def experiments(self, path: Path) -> Iterator[tuple[str, Case]]:
        yield "the renderer's departures from the specification", self.case(path, path, True)
        header, _, body = path.read_text(errors="replace").partition("*/")
        for index, (cause, prelude) in enumerate(EXPERIMENTS):
            experiment = self.out / f"{path.stem}.{index}.fs"
            experiment.write_text(f"{header}*/\n{prelude}{body}")
            if path.with_suffix(".vs").exists():
                experiment.with_suffix(".vs").write_bytes(path.with_suffix(".vs").read_bytes())
            yield cause, self.case(experiment, path, True)


def cases(settings: Settings) -> Iterator[Case]:
    package = settings.collections / "interactive-shader-format"
    scripts = [HERE / "images.js", bundle(package, settings.out), HERE / "isf.js"]
    builder = CaseBuilder(scripts, [make_input(settings.out, n) for n in range(3)], settings.out)
    for path in sorted((settings.collections / "ISF-Files/ISF").glob("*.fs")):
        case = builder.case(path, path, False)
        yield replace(case, experiments=partial(builder.experiments, path),
                      request=case.request if package.exists() else None)
