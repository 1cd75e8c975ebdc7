"""A plain Shadertoy host: moderngl draws the shader as written, and nothing is saved.

Usage: moderngl_shadertoy.py SHADER.json WIDTHxHEIGHT FRAMES PICTURE.rgba
Every texture is the square picture, which is raw so that no decoder is timed.
"""

import json
import math
import struct
import sys
from typing import Any

import moderngl

FPS = 30
VERTEX = "#version 300 es\nin vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }"
HEAD = """#version 300 es
#define HW_PERFORMANCE 1
precision highp float; precision highp int; precision highp sampler2D;
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform vec4 iMouse, iDate;
uniform int iFrame;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
void mainImage(out vec4 c, in vec2 p);
out vec4 hostColor;
void main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); hostColor = %s; }
"""
FILTERS = {
    "nearest": (moderngl.NEAREST, moderngl.NEAREST),
    "linear": (moderngl.LINEAR, moderngl.LINEAR),
    "mipmap": (moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR),
}


class Pass:
    """A buffer has two targets that take turns. The first holds its last frame."""

    def __init__(self, context: Any, entry: Any, common: str, size: tuple[int, int]) -> None:
        image = entry["type"] == "image"
        source = HEAD % ("vec4(c.rgb, 1)" if image else "c") + f"{common}\n{entry['code']}\n"
        self.program = context.program(vertex_shader=VERTEX, fragment_shader=source)
        corners = context.buffer(struct.pack("6f", -1, -1, 3, -1, -1, 3))
        self.triangle = context.vertex_array(self.program, [(corners, "2f", "corner")])
        self.targets = [
            context.framebuffer(context.texture(size, 4, dtype="f1" if image else "f4"))
            for _ in range(1 if image else 2)
        ]
        self.inputs = entry["inputs"]
        self.samplers = [
            context.sampler(
                filter=FILTERS[given["sampler"]["filter"]],
                repeat_x=given["sampler"]["wrap"] == "repeat",
                repeat_y=given["sampler"]["wrap"] == "repeat",
            )
            for given in self.inputs
        ]

    def set(self, name: str, value: object) -> None:
        if self.program.get(name, None) is not None:
            self.program[name].value = value

    def draw(self, frame: int, textures: list[Any]) -> None:
        sizes = [(0, 0, 0)] * 4
        for channel in range(4):
            self.set(f"iChannel{channel}", channel)
        for given, sampler, texture in zip(self.inputs, self.samplers, textures):
            if given["ctype"] == "buffer" and given["sampler"]["filter"] == "mipmap":
                texture.build_mipmaps()
            texture.use(given["channel"])
            sampler.use(given["channel"])
            sizes[given["channel"]] = (texture.width, texture.height, 1)
        resolutions = self.program.get("iChannelResolution", None)
        if resolutions is not None:
            used = sum(sizes[: resolutions.array_length], ())
            resolutions.write(struct.pack(f"{len(used)}f", *used))
        self.set("iResolution", (*self.targets[0].size, 1))
        self.set("iTime", frame / FPS)
        self.set("iTimeDelta", 1 / FPS)
        self.set("iFrameRate", FPS)
        self.set("iSampleRate", 44100)
        self.set("iFrame", frame)
        self.set("iDate", (2020, 0, 1, frame / FPS))
        self.targets.reverse()
        self.targets[0].use()
        self.triangle.render()


def main() -> None:
    path, size_text, count, picture_path = sys.argv[1:]
    width, height = map(int, size_text.split("x"))
    with open(path, "rb") as file, open(picture_path, "rb") as picture_file:
        entries, pixels = json.load(file)["Shader"]["renderpass"], picture_file.read()
    context = moderngl.create_standalone_context(backend="egl")
    common = "\n".join(entry["code"] for entry in entries if entry["type"] == "common")
    passes = {
        entry["outputs"][0]["id"] if kind == "buffer" else kind: Pass(context, entry, common, (width, height))
        for kind in ("buffer", "image")
        for entry in entries
        if entry["type"] == kind
    }
    inputs = [given for entry in entries for given in entry["inputs"]]
    media = {"keyboard": context.texture((256, 3), 1, bytes(768))}
    if any(given["ctype"] == "texture" for given in inputs):
        side = math.isqrt(len(pixels) // 4)
        media["texture"] = context.texture((side, side), 4, pixels)
        media["texture"].build_mipmaps()
    for frame in range(int(count)):
        for one in passes.values():
            one.draw(frame, [
                media.get(given["ctype"]) or passes[given["id"]].targets[0].color_attachments[0]
                for given in one.inputs
            ])
        context.finish()


if __name__ == "__main__":
    main()
