"""Drawing and start-up against moderngl, and how effects and importers scale."""

import json
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from light_shader import SHADER, Command
from measure import DEVICE, GOLDFRAME, ROOT, RUNS, duration, row, run, side_by_side, table

BENCH = ROOT / "tools" / "bench"
SHADERTOY_HOST = """#version 330
uniform float u_time;
uniform vec2 u_resolution;
#define iTime u_time
#define iResolution vec3(u_resolution, 1)
out vec4 result;
{}
void main() {{ mainImage(result, gl_FragCoord.xy); }}
"""
# 2024x1138 has ten times the pixels of 640x360.
USUAL, TENFOLD = "640x360", "2024x1138"


def write(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def ours(scene: Path, size: str, frames: int, work: Path) -> Command:
    options = ["--device", DEVICE, "--size", size, "--frames", f"0:{frames}"]
    return [GOLDFRAME, "render", scene, *options, "--placeholders", "-o", work / "ours"]


def peer(shader: Path, size: str, frames: int, *saver: Path) -> Command:
    return [sys.executable, BENCH / "moderngl_frames.py", shader, size, str(frames), *saver]


def march(work: Path) -> tuple[Path, Path]:
    """The scene and the peer's shader, with the same spheres in the same uniform."""
    draw = random.Random(1).uniform
    spheres = [(draw(-8, 8), draw(-4, 4), draw(-6, 2), draw(0.5, 2)) for _ in range(16)]
    shader = BENCH / "march.frag"
    scene = {"passes": [{"fragment": str(shader), "uniforms": {"spheres": spheres}}]}
    values = ", ".join(f"vec4{sphere}" for sphere in spheres)
    text = shader.read_text().replace("spheres[16];", f"spheres[16] = vec4[]({values});")
    return write(work / "march.yaml", json.dumps(scene)), write(work / "march.frag", text)


def canyon(work: Path) -> tuple[Path, Path]:
    shader = BENCH / "canyon.glsl"
    return shader, write(work / "canyon.frag", SHADERTOY_HOST.format(shader.read_text()))


def race(name: str, goal: str, mine: Command, theirs: Command, runs: int = RUNS) -> None:
    a, b = side_by_side(lambda: run(mine), lambda: run(theirs), runs=runs)
    row(name, duration(a.seconds), duration(b.seconds), f"{b.seconds / a.seconds:.2f}x", goal)


def against_moderngl(work: Path) -> None:
    table("Drawing, against moderngl", "Work", "goldframe", "moderngl", "Speed", "Goal")
    for name, (scene, shader), goal in [
        ("Ray march over a constant uniform array", march(work), "2x"),
        ("Heavy Shadertoy shader", canyon(work), "0.95x"),
    ]:
        run(ours(scene, "16x16", 1, work))  # fills the driver's shader cache
        run(peer(shader, "16x16", 1))
        race(
            f"{name}, 24 of {USUAL}; only goldframe saves",
            goal,
            ours(scene, USUAL, 24, work),
            peer(shader, USUAL, 24),
        )
    mine, theirs = ours(SHADER, "320x180", 1, work), peer(SHADER, "320x180", 1, work)
    run(mine)
    run(theirs)
    race("One 320x180 frame; Pillow saves moderngl's", "2.5x", mine, theirs, 7 * RUNS)


def effect(name: str) -> Callable[[Path], Path]:
    draws = [
        {"mesh": "torus", "position": [x, 0, -3 * x], "rotate": ["40 * t", 30 * x, 0]}
        for x in range(-2, 3)
    ]
    scene = {"passes": [{"format": "rgba16f", "draws": draws}, {"effect": name}]}
    return lambda work: write(work / f"{name}.yaml", json.dumps(scene))


def isf_filter(work: Path) -> Path:
    header = {
        "ISFVSN": "2",
        "INPUTS": [{"NAME": "inputImage", "TYPE": "image"}],
        "PASSES": [{"TARGET": "trail", "PERSISTENT": True, "FLOAT": True}],
    }
    color = "mix(IMG_THIS_PIXEL(trail), IMG_NORM_PIXEL(inputImage, uv + 0.1 * sin(TIME)), 0.2)"
    main = f"void main() {{ vec2 uv = isf_FragNormCoord; gl_FragColor = {color}; }}"
    return write(work / "trail.fs", f"/*{json.dumps(header)}*/\n{main}\n")


def transition(work: Path) -> Path:
    color = "mix(getFromColor(uv), getToColor(uv), step(uv.x, progress))"
    return write(work / "wipe.glsl", f"vec4 transition(vec2 uv) {{ return {color}; }}\n")


def shadertoy_export(work: Path) -> Path:
    def stage(kind: str, color: str, output: int) -> object:
        source = {"id": 257, "channel": 0, "ctype": "buffer", "src": "", "sampler": {}}
        code = f"void mainImage(out vec4 c, vec2 p) {{ vec2 uv = p / iResolution.xy; c = {color}; }}"
        return {"type": kind, "code": code, "inputs": [source], "outputs": [{"id": output}]}

    passes = [
        stage("image", "texture(iChannel0, uv)", 37),
        stage("buffer", "0.9 * texture(iChannel0, 0.99 * uv) + 0.1 * sin(uv.xyxy + iTime)", 257),
    ]
    return write(work / "feedback.json", json.dumps({"Shader": {"renderpass": passes}}))


def scaling(work: Path) -> None:
    table("Ten times the pixels, 12 frames", "Work", USUAL, TENFOLD, "Growth", "Goal")
    for name, make in [
        ("Bloom", effect("bloom")),
        ("Depth of field", effect("depth_of_field")),
        ("ISF filter with a persistent buffer", isf_filter),
        ("Transition", transition),
        ("Shadertoy export with a buffer", shadertoy_export),
    ]:
        scene = make(work)
        commands = [ours(scene, size, 12, work) for size in (USUAL, TENFOLD)]
        for size in (USUAL, TENFOLD):
            run(ours(scene, size, 1, work))
        small, large = side_by_side(lambda: run(commands[0]), lambda: run(commands[1]))
        growth = f"{large.seconds / small.seconds:.1f}x"
        row(name, duration(small.seconds), duration(large.seconds), growth, "at most 10x")


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        against_moderngl(Path(work))
        scaling(Path(work))


if __name__ == "__main__":
    main()
