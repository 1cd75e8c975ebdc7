"""Reads piglit's shader_test format: sections of requirements, shaders, vertex
data and commands."""

from __future__ import annotations

import math
import re
import struct
from dataclasses import dataclass

PASSTHROUGH = """#if __VERSION__ >= 130
in vec4 piglit_vertex;
#else
attribute vec4 piglit_vertex;
#endif
void main() { gl_Position = piglit_vertex; }
"""
SECTIONS = {"require", "vertex shader", "vertex shader passthrough", "fragment shader",
            "vertex data", "test"}


class Inexpressible(Exception):
    """The test needs something that a scene does not have, which the message names."""


@dataclass(frozen=True)
class ShaderTest:
    size: tuple[int, int]
    vertex: str | None  # None is the fixed-function stage
    fragment: str | None
    columns: dict[str, list[list[float]]]  # for each vertex input, a value for each vertex
    commands: list[list[str]]  # as words


def lines_of(section: str) -> list[str]:
    lines = (line.partition("#")[0].strip() for line in section.splitlines())
    return [line for line in lines if line]


def parse_number(word: str, type_name: str) -> float:
    """A hexadecimal word gives the bits of a value of that GLSL type."""
    if "0x" not in word.lower():
        value = float(re.sub(r"(?<=[\d.])[fuU]$", "", word))
    else:
        code = {"d": "d", "i": "i", "u": "I"}.get(type_name[0], "f")
        size = struct.calcsize(code)
        bits = int(word, 16) % (1 << 8 * size)
        value = struct.unpack(f"<{code}", bits.to_bytes(size, "little"))[0]
    if not math.isfinite(value):
        raise Inexpressible("a value that is not finite")
    return int(value) if type_name[0] in "iu" else value


def parse_columns(section: str) -> dict[str, list[list[float]]]:
    header, *rows = [line.split() for line in lines_of(section)] or [[]]
    columns, start = {}, 0
    for heading in header:
        found = re.fullmatch(r"(\w+)/float/(?:float|vec)?(\d?)", heading)
        if not found:
            raise Inexpressible("vertex data other than float vectors")
        end = start + int(found[2] or 1)
        columns[found[1]] = [[parse_number(word, "float") for word in row[start:end]]
                             for row in rows]
        start = end
    return columns


def split_sections(text: str) -> dict[str, str]:
    _, *parts = re.split(r"^\[([a-z ]+)\].*\n?", text, flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2]))
    if sections.keys() - SECTIONS:
        raise Inexpressible("a stage other than vertex and fragment")
    if 2 * len(sections) < len(parts):
        raise Inexpressible("several shaders in one stage")
    return sections


def parse(text: str) -> ShaderTest:
    sections = split_sections(text)
    required = "\n".join(lines_of(sections.get("require", "")))
    glsl = re.search(r"^GLSL *>= *(\d)\.(\d+)", required, re.MULTILINE)
    version = int(glsl[1] + glsl[2].ljust(2, "0")) if glsl else 0
    if not 110 <= version <= 450:
        raise Inexpressible("a language other than GLSL 1.10 to 4.50")
    if "SSO ENABLED" in required:
        raise Inexpressible("separate shader objects")
    # These make the driver take all the memory that it can get.
    if "rlimit" in required:
        raise Inexpressible("a limit on memory")
    size = re.search(r"^SIZE (\d+) (\d+)", required, re.MULTILINE)

    def versioned(code: str | None) -> str | None:
        return code if code is None or "#version " in code else f"#version {version}\n{code}"

    return ShaderTest(
        (int(size[1]), int(size[2])) if size else (250, 250),
        versioned(PASSTHROUGH if "vertex shader passthrough" in sections
                  else sections.get("vertex shader")),
        versioned(sections.get("fragment shader")),
        parse_columns(sections.get("vertex data", "")),
        [re.findall(r"[^\s(),;]+", line) for line in lines_of(sections.get("test", ""))])
