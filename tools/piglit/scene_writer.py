"""Turns a shader_test into a scene with probes.

The draws up to a probe make one pass, and the next pass starts from its picture.
The shaders stay as they are, but for macros that rename their vertex inputs.
A scene's probe checks the mean of a rectangle, where piglit checks each pixel.
"""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any, Callable, Sequence

from shader_test import Inexpressible, ShaderTest, parse_number

# Its projection is glOrtho(-1, 1, -1, 1, -1, 1) in a square frame.
CAMERA = {"position": [0, 0, 0], "target": [0, 0, -1], "orthographic": 2, "near": -1, "far": 1}

TRIANGLES: dict[str, Callable[[int], list[tuple[int, int, int]]]] = {
    "GL_TRIANGLES": lambda n: [(i, i + 1, i + 2) for i in range(0, n - 2, 3)],
    "GL_TRIANGLE_FAN": lambda n: [(0, i + 1, i + 2) for i in range(n - 2)],
    "GL_TRIANGLE_STRIP": lambda n: [(i + i % 2, i + 1 - i % 2, i + 2) for i in range(n - 2)],
}

# Where vertex data can go: a mesh's key, the input that it feeds, and its length.
ATTRIBUTES = [("positions", "a_position", 3), ("uvs", "a_uv", 2), ("colors", "a_color", 4)]
MISSING_COMPONENTS = [0.0, 0.0, 0.0, 1.0]


def floats(words: Sequence[str]) -> list[float]:
    return [parse_number(word, "float") for word in words]


class SceneWriter:
    """Follows the commands of a test, and keeps the state that they set."""

    def __init__(self, test: ShaderTest, stem: str) -> None:
        self.test = test
        self.stem = stem
        self.width, self.height = test.size
        self.meshes: dict[str, str] = {}  # from the text of each to its name
        self.passes: list[dict[str, Any]] = []
        self.probes: list[dict[str, Any]] = []
        self.inputs = {"piglit_vertex": "a_position", "piglit_texcoord": "a_uv"}
        self.uniforms: dict[str, list[float]] = {}
        self.clear_color = [0.0] * 4
        self.tolerance = 0.01
        self.bounds = [-1.0, 1.0, -1.0, 1.0]  # left, right, bottom and top of the projection
        self.links = False

    def last_is_probed(self) -> bool:
        return bool(self.probes) and self.probes[-1]["pass"] == self.passes[-1]["name"]

    def start_pass(self, clear: str | list[float]) -> None:
        self.passes.append({"name": f"step{len(self.passes)}", "format": "rgba8", "clear": clear})

    def clear(self, words: list[str]) -> None:
        if words:
            raise Inexpressible("clearing depth")
        if self.passes and not self.last_is_probed() and "draws" not in self.passes[-1]:
            self.passes.pop()
        self.start_pass(self.clear_color)

    def set_clear_color(self, words: list[str]) -> None:
        self.clear_color = floats(words)

    def set_tolerance(self, words: list[str]) -> None:
        self.tolerance = max(floats(words))

    def set_ortho(self, words: list[str]) -> None:
        self.bounds = floats(words) or [0, self.width, 0, self.height]

    def set_uniform(self, words: list[str]) -> None:
        type_name, name, *values = words
        found = re.fullmatch(r"float|double|u?int|[diu]?vec(\d)|mat(\d)(?:x(\d))?", type_name)
        if not found:
            raise Inexpressible("a uniform of double matrices or 64-bit integers")
        count = int(found[1] or 1) * int(found[2] or 1) * int(found[3] or found[2] or 1)
        numbers = [parse_number(word, type_name) for word in (values + ["0"] * count)[:count]]
        self.uniforms[self.scene_name(name)] = numbers

    def scene_name(self, name: str) -> str:
        """OpenGL names a block's member after the block, where a scene uses the instance,
        and takes an array's name for its first element."""
        code = f"{self.test.vertex}\n{self.test.fragment}"
        root, dot, rest = name.partition(".")
        block = re.search(rf"\buniform\s+{re.escape(root)}\s*{{[^}}]*}}\s*(\w+)\s*;", code)
        if block:
            return block[1] + dot + rest
        word = re.escape(name)
        is_array = re.search(rf"\buniform\s+\w+\s*(\[\w*\]\s*{word}\b|\s{word}\s*\[)", code)
        return f"{name}[0]" if is_array else name

    def expect_link(self, _: list[str]) -> None:
        self.links = True

    def draw(self, mesh: dict[str, Any], primitive: str, first: int, count: int) -> None:
        if primitive not in TRIANGLES:
            raise Inexpressible("a primitive other than triangles")
        mesh["indices"] = [first + i for corners in TRIANGLES[primitive](count) for i in corners]
        if not self.passes or self.last_is_probed():
            self.start_pass(self.passes[-1]["name"] if self.passes else [0.0] * 4)
        left, right, bottom, top = self.bounds
        aspect = self.width / self.height
        self.passes[-1].setdefault("draws", []).append({
            "mesh": self.meshes.setdefault(json.dumps(mesh), f"mesh{len(self.meshes)}"),
            **({"vertex": f"{self.stem}.vert"} if self.test.vertex else {}),
            "fragment": f"{self.stem}.frag", "lenient": True, "depth_test": "off",
            "scale": [2 * aspect / (right - left), 2 / (top - bottom), 1],
            "position": [aspect * (right + left) / (left - right),
                         (top + bottom) / (bottom - top), 0],
            "uniforms": dict(self.uniforms)})

    def draw_rect(self, words: list[str]) -> None:
        def corners(x: float, y: float, width: float, height: float) -> list[list[float]]:
            return [[x, y], [x + width, y], [x, y + height], [x + width, y + height]]

        if words[0] == "ortho":
            mesh = {"positions": [[2 * x / self.width - 1, 2 * y / self.height - 1]
                                  for x, y in corners(*floats(words[1:5]))]}
        elif words[0] == "tex":
            mesh = {"positions": corners(*floats(words[1:5])), "uvs": corners(*floats(words[5:9]))}
        else:
            mesh = {"positions": corners(*floats(words[:4]))}
        self.draw(mesh, "GL_TRIANGLE_STRIP", 0, 4)

    def draw_arrays(self, words: list[str]) -> None:
        if not self.test.columns:
            raise Inexpressible("a draw with no vertex data")
        mesh: dict[str, Any] = {}
        for name, rows in self.test.columns.items():
            free = [(key, renamed, length) for key, renamed, length in ATTRIBUTES
                    if key not in mesh
                    and all(row[length:] == MISSING_COMPONENTS[length:len(row)] for row in rows)]
            if not free or (not mesh and free[0][0] != "positions"):
                raise Inexpressible("more vertex data than a mesh holds")
            key, self.inputs[name], length = free[0]
            mesh[key] = [(row + MISSING_COMPONENTS[len(row):])[:length] for row in rows]
        self.draw(mesh, words[0], int(words[1]), int(words[2]))

    def probe(self, words: list[str], relative: bool = False) -> None:
        """Takes `[all | rect] rgb[a] [X Y [WIDTH HEIGHT]] COLOUR`, with Y from the bottom."""
        shape = "" if words[0].startswith("rgb") else words.pop(0)
        if shape not in ("", "all", "rect") or words[0] not in ("rgb", "rgba"):
            raise Inexpressible("a probe of something other than colour")
        count = {"": 2, "all": 0, "rect": 4}[shape]
        numbers = floats(words[1:1 + count + len(words[0])])
        scales = self.test.size * 2 if relative else (1,) * 4
        place = [int(number * scale) for number, scale in zip(numbers[:count], scales)]
        x, y, width, height = (place + [1, 1])[:4] if place else (0, 0, *self.test.size)
        x, y = min(x, self.width - 1), min(y, self.height - 1)
        if not self.passes:
            raise Inexpressible("a probe before any draw")
        self.probes.append({"pass": self.passes[-1]["name"], "color": numbers[count:],
                            "region": [x, self.height - y - height, width, height],
                            "tolerance": self.tolerance})

    def follow(self, words: list[str]) -> None:
        commands: dict[str, Callable[[list[str]], None]] = {
            "clear color": self.set_clear_color, "clear": self.clear,
            "tolerance": self.set_tolerance, "ortho": self.set_ortho,
            "uniform": self.set_uniform, "link success": self.expect_link,
            "draw rect": self.draw_rect, "draw arrays": self.draw_arrays, "probe": self.probe,
            "relative probe": lambda rest: self.probe(rest, relative=True)}
        for length in (2, 1):
            if command := commands.get(" ".join(words[:length])):
                return command(words[length:])
        raise Inexpressible("a failure to link" if words[0] == "link"
                            else f"the command '{words[0]}'")

    def text(self) -> str:
        for words in self.test.commands:
            self.follow(words)
        if not self.probes and self.links:
            # A draw with no area makes the program link, and leaves the picture as it is.
            self.start_pass([0.0, 1.0, 0.0, 1.0])
            self.draw_rect("0 0 0 0".split())
            self.probe("all rgba 0 1 0 1".split())
        if not self.probes:
            raise Inexpressible("no probe")
        # A probe of the last pass would see it opaque.
        self.start_pass([0.0] * 4)
        meshes = {name: json.loads(mesh) for mesh, name in self.meshes.items()}
        defines = {name: new for name, new in self.inputs.items() if name != new}
        return "\n".join([
            f"size: {self.width}x{self.height}", f"camera: {json.dumps(CAMERA)}",
            f"defines: {json.dumps(defines)}", f"meshes: {json.dumps(meshes)}",
            "passes:", *(f"  - {json.dumps(each)}" for each in self.passes),
            "test:", "  frames: []", "  allow_undefined: true", "  probes:",
            *(f"    - {json.dumps(each | {'frames': [0]})}" for each in self.probes), ""])


def fixed_function_fragment(vertex: str | None) -> str:
    color = "gl_Color" if not vertex or "gl_FrontColor" in vertex else "vec4(1.0)"
    return f"void main() {{ gl_FragColor = {color}; }}\n"


def scene_files(test: ShaderTest, name: str) -> dict[str, str]:
    """Returns the text of NAME.yaml and of its shaders, by file name."""
    try:
        scene = SceneWriter(test, Path(name).name).text()
    except ValueError as error:
        raise Inexpressible("another form of a command") from error
    return {f"{name}.yaml": scene,
            f"{name}.frag": test.fragment or fixed_function_fragment(test.vertex),
            **({f"{name}.vert": test.vertex} if test.vertex else {})}
