"""Compiles shaders in one context and draws one pixel with each, since the
driver makes machine code only at the first draw.

Usage: moderngl_compile.py SHADER...
"""

import struct
import sys
from pathlib import Path

import moderngl
from moderngl_frames import VERTEX


def main() -> None:
    context = moderngl.create_standalone_context(backend="egl")
    corners = context.buffer(struct.pack("6f", -1, -1, 3, -1, -1, 3))
    context.simple_framebuffer((1, 1)).use()
    for path in sys.argv[1:]:
        program = context.program(vertex_shader=VERTEX, fragment_shader=Path(path).read_text())
        context.vertex_array(program, [(corners, "2f", "corner")]).render()
        context.finish()
        program.release()


if __name__ == "__main__":
    main()
