"""The usual way to filter a video: moderngl between two ffmpeg pipes.

Usage: moderngl_filter.py SHADER WIDTHxHEIGHT VIDEO OPTION...
The options are the encoder's, and end with its file.
"""

import struct
import subprocess
import sys
from pathlib import Path

import moderngl
from moderngl_frames import FPS, VERTEX


def main() -> None:
    shader, size_text, video, *options = sys.argv[1:]
    width, height = map(int, size_text.split("x"))
    ffmpeg = ["ffmpeg", "-v", "error", "-y"]
    raw = ["-f", "rawvideo", "-pix_fmt", "rgba"]
    source = [*raw, "-s", size_text, "-r", str(FPS), "-i", "-"]
    with (
        subprocess.Popen([*ffmpeg, "-i", video, *raw, "-"], stdout=subprocess.PIPE) as decoder,
        subprocess.Popen([*ffmpeg, *source, *options], stdin=subprocess.PIPE) as encoder,
    ):
        assert decoder.stdout and encoder.stdin
        context = moderngl.create_standalone_context(backend="egl")
        program = context.program(vertex_shader=VERTEX, fragment_shader=Path(shader).read_text())
        corners = context.buffer(struct.pack("6f", -1, -1, 3, -1, -1, 3))
        triangle = context.vertex_array(program, [(corners, "2f", "corner")])
        target = context.simple_framebuffer((width, height))
        target.use()
        texture = context.texture((width, height), 4)
        texture.use()
        program["u_resolution"].value = (width, height)
        pixels = bytearray(4 * width * height)
        while frame := decoder.stdout.read(len(pixels)):
            texture.write(frame)
            triangle.render()
            target.read_into(pixels, components=4)
            encoder.stdin.write(pixels)
    sys.exit(decoder.returncode or encoder.returncode)


if __name__ == "__main__":
    main()
