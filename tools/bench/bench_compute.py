"""Reaching a late frame of a simulation in a buffer, against moderngl."""

import json
import sys
import tempfile
from pathlib import Path

from measure import DEVICE, GOLDFRAME, ROOT, duration, row, run, side_by_side, table

STEP = """#version 430
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Particles { vec4 particles[]; };
void main()
{
    vec4 p = particles[gl_GlobalInvocationID.x];
    p.zw += 0.01 * sin(p.yx + float(gl_GlobalInvocationID.x));
    particles[gl_GlobalInvocationID.x] = p + vec4(0.01 * p.zw, 0, 0);
}
"""


def race(work: Path, particles: int, frames: int) -> None:
    shader, scene = work / "step.comp", work / "scene.yaml"
    shader.write_text(STEP)
    step = {"compute": shader.name, "workgroups": particles // 64, "uniforms": {"Particles": "state"}}
    buffers = {"state": {"size": 16 * particles}}
    scene.write_text(json.dumps({"duration": 1000, "buffers": buffers, "passes": [step, {"clear": [0, 0, 0]}]}))
    last = ["--device", DEVICE, "--frames", str(frames - 1)]
    peer = ROOT / "tools" / "bench" / "moderngl_compute.py"
    ours, theirs = side_by_side(
        lambda: run([GOLDFRAME, "render", scene, *last, "-o", work / "last.png"]),
        lambda: run([sys.executable, peer, shader, str(particles), str(frames)]),
    )
    ratio = f"{theirs.seconds / ours.seconds:.2f}x"
    row(f"{particles:,}", f"{frames:,}", duration(ours.seconds), duration(theirs.seconds), ratio)


def main() -> None:
    table("A late frame of a buffer", "Particles", "Frames", "goldframe", "moderngl", "Ratio")
    with tempfile.TemporaryDirectory() as work:
        for particles, frames in [(6_400, 100), (6_400, 1_000), (64_000, 100), (640_000, 100)]:
            race(Path(work), particles, frames)


if __name__ == "__main__":
    main()
