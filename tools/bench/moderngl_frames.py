"""The usual script that goldframe replaces: moderngl draws, and something saves.

Usage: moderngl_frames.py SHADER WIDTHxHEIGHT FRAMES [FOLDER | ffmpeg OPTION...]
A folder gets PNG files from Pillow. ffmpeg gets raw frames through a pipe. With
neither, the frames are only drawn.
"""

import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import moderngl

FPS = 30
VERTEX = "#version 330\nin vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }"


def draw(shader: str, size: tuple[int, int], count: int, read: bool) -> Iterator[bytearray]:
    """Yields each frame as RGBA, bottom row first, in one reused buffer."""
    context = moderngl.create_standalone_context(backend="egl")
    program = context.program(vertex_shader=VERTEX, fragment_shader=Path(shader).read_text())
    corners = context.buffer(struct.pack("6f", -1, -1, 3, -1, -1, 3))
    triangle = context.vertex_array(program, [(corners, "2f", "corner")])
    target = context.simple_framebuffer(size)
    target.use()
    program["u_resolution"].value = size
    pixels = bytearray(4 * size[0] * size[1] if read else 0)
    for frame in range(count):
        program["u_time"].value = frame / FPS
        triangle.render()
        if read:
            target.read_into(pixels, components=4)
        else:
            context.finish()
        yield pixels


def save_with_pillow(frames: Iterator[bytearray], size: tuple[int, int], folder: str) -> None:
    from PIL import Image

    for number, pixels in enumerate(frames):
        image = Image.frombytes("RGB", size, bytes(pixels), "raw", "RGBX", 0, -1)
        image.save(f"{folder}/{number:05d}.png")


def pipe_to_ffmpeg(frames: Iterator[bytearray], size: str, options: list[str]) -> None:
    source = f"-f rawvideo -pix_fmt rgb0 -s {size} -r {FPS} -i - -vf vflip".split()
    command = ["ffmpeg", "-v", "error", "-y", *source, *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        ffmpeg.stdin.writelines(frames)
    sys.exit(ffmpeg.returncode)


def main() -> None:
    shader, size_text, count, *saver = sys.argv[1:]
    width, height = map(int, size_text.split("x"))
    frames = draw(shader, (width, height), int(count), read=bool(saver))
    if not saver:
        for _ in frames:
            pass
    elif saver[0] == "ffmpeg":
        pipe_to_ffmpeg(frames, size_text, saver[1:])
    else:
        save_with_pillow(frames, (width, height), saver[0])


if __name__ == "__main__":
    main()
