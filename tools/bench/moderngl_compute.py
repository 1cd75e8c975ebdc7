"""The usual script for a simulation: moderngl steps a buffer, and reads it at the end.

Usage: moderngl_compute.py SHADER PARTICLES FRAMES
"""

import sys
from pathlib import Path

import moderngl


def main() -> None:
    particles, frames = int(sys.argv[2]), int(sys.argv[3])
    context = moderngl.create_standalone_context(backend="egl", require=430)
    shader = context.compute_shader(Path(sys.argv[1]).read_text())
    buffer = context.buffer(bytes(16 * particles))
    buffer.bind_to_storage_buffer(0)
    for _ in range(frames):
        shader.run(particles // 64)
        context.finish()
    buffer.read(16)


if __name__ == "__main__":
    main()
