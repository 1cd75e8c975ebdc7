"""glslViewer: every example, with LYGIA in deps/lygia. Those that its
sibling glslCanvas can draw are compared with that."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Iterator

from PIL import Image

from cases import FPS, HEIGHT, WIDTH, Case, Settings
from images import data_url, make_input
from reference import HERE, Request

INCLUDE = re.compile(r'^\s*#include\s+"(.+?)".*$', re.MULTILINE)
# What glslCanvas does not have, or does differently on purpose.
NOT_IN_CANVAS = re.compile(r"DOUBLE_BUFFER_|PYRAMID_|POSTPROCESSING|PLATFORM_|v_position|"
                           r"u_tex0Time|u_buffer\d;\s*//\s*\d")


def paste_includes(path: Path, folder: Path, seen: set[Path]) -> str:
    """Raises OSError for an include that glslViewer would not find either."""
    def paste(found: re.Match[str]) -> str:
        beside = (path.parent / found[1]).resolve()
        included = beside if beside.exists() else (folder / found[1]).resolve()
        if included in seen:
            return ""
        seen.add(included)
        return paste_includes(included, folder, seen)
    return INCLUDE.sub(paste, path.read_text(errors="replace"))


def cases(settings: Settings) -> Iterator[Case]:
    image = make_input(settings.out, 0).path
    # WebGL 1 repeats only textures whose sides are powers of two.
    Image.open(image).resize((128, 64)).save(image)
    canvas = settings.collections / "glslCanvas/dist/GlslCanvas.js"
    libraries = settings.collections / "glslViewer/deps"
    scripts = [HERE / "images.js", canvas, HERE / "glslcanvas.js"]
    for path in sorted((settings.collections / "glslViewer/examples").rglob("*.frag")):
        try:
            code = paste_includes(path, libraries, set())
        except OSError as error:
            print(f"glslviewer: {path.name} is left out: {error}")
            continue
        names = re.findall(r"uniform\s+sampler2D\s+(u_tex\d\w*);", code)
        job = {"code": code, "width": WIDTH, "height": HEIGHT, "fps": FPS, "frame": 3,
               "images": {name: data_url(image) for name in names}}
        compared = canvas.exists() and not NOT_IN_CANVAS.search(path.read_text(errors="replace"))
        yield Case(path.stem, path, [3],
                   [f"-I{libraries}", *(f"--set={name}={image}" for name in names)],
                   Request(scripts, "glslcanvas", job) if compared else None, "glslCanvas")
