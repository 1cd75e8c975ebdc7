"""`goldframe test` against moderngl and odiff, and how a suite scales."""

import os
import random
import re
import shlex
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import baseline
from measure import BUILD, GOLDFRAME, ROOT, RUNS, Cost, duration, row, run, side_by_side, table

CORES = len(os.sched_getaffinity(0))
SCENES, SIZE = 100, "320x180"
HEAD = """#version 330
uniform float u_time;
uniform vec2 u_resolution;
out vec4 color;
"""
# Each ? becomes a number near 1, so that no two scenes share a compiled shader.
KINDS = [
    """void main() {
    vec2 p = gl_FragCoord.xy / u_resolution.y;
    float v = sin(5. * ? * p.x + u_time) + sin(4. * ? * p.y) + sin(7. * ? * length(p) - u_time);
    color = vec4(.5 + .5 * cos(v + vec3(0, 2, 4)), 1);
}""",
    """float hash(ivec2 p) {
    uint h = uint(p.x) * 0x9E3779B1u ^ uint(p.y) * 0x85EBCA77u;
    return float(((h ^ h >> 15) * 0xC2B2AE3Du) >> 8) / 16777216.;
}
float noise(vec2 p) {
    ivec2 i = ivec2(floor(p));
    vec2 f = smoothstep(0., 1., fract(p));
    return mix(mix(hash(i), hash(i + ivec2(1, 0)), f.x),
               mix(hash(i + ivec2(0, 1)), hash(i + 1), f.x), f.y);
}
float clouds(vec2 p) {
    float sum = 0.;
    for (int i = 0; i < 4; i++) sum += noise(p * exp2(float(i)) + ?) * exp2(-1. - float(i));
    return sum;
}
void main() {
    vec2 p = 4. * ? * gl_FragCoord.xy / u_resolution.y;
    color = vec4(mix(vec3(.1, .2, .5), vec3(1, .8, .6) * ?, clouds(p + clouds(p + u_time))), 1);
}""",
    """float field(vec3 p) {
    float ring = length(vec2(length(p.xz) - ?, p.y)) - .3 * ?;
    return min(min(ring, length(p - vec3(0, sin(u_time), 0)) - .5 * ?), p.y + 1.);
}
void main() {
    vec3 ray = normalize(vec3((2. * gl_FragCoord.xy - u_resolution) / u_resolution.y - vec2(0, .7), -2));
    vec3 p = vec3(0, 1.5, 4);
    for (int i = 0; i < 40; i++) {
        float gap = field(p);
        if (gap < .002 || p.z < -9.) break;
        p += gap * ray;
    }
    vec2 e = vec2(.01, 0);
    vec3 normal = normalize(vec3(field(p + e.xyy), field(p + e.yxy), field(p + e.yyx)) - field(p));
    color = vec4((.5 + .5 * normal) * exp(-.05 * length(p)), 1);
}""",
]


def write_suite(project: Path, scenes: int, shaders: int, size: str) -> list[Path]:
    """Writes scenes of three frames, and their goldens. Returns the shaders."""
    (project / "scenes").mkdir(parents=True)
    draw = random.Random(1).uniform
    paths = [project / "scenes" / f"{index:04d}.frag" for index in range(shaders)]
    for index, path in enumerate(paths):
        kind = KINDS[index % len(KINDS)]
        path.write_text(HEAD + re.sub(r"\?", lambda _: f"{draw(0.8, 1.2):.5f}", kind))
    for index in range(scenes):
        (project / "scenes" / f"{index:04d}.yaml").write_text(
            f"size: {size}\npasses: [{{fragment: {paths[index % shaders].name}}}]\n"
            "test: {frames: [0, 1, 2]}\n"
        )
    cached(project, [GOLDFRAME, "test", "--update"])
    return paths


def cached(project: Path, command: Sequence[str | Path], status: int = 0) -> Cost:
    cache = {"MESA_SHADER_CACHE_DIR": str(project / "cache")}
    return run(command, statuses=(status,), env=cache, cwd=project)


def cold(project: Path, command: Sequence[str | Path]) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        return run(command, env={"MESA_SHADER_CACHE_DIR": cache}, cwd=project)


def on_all_cores(project: Path, lines: Sequence[str]) -> list[str]:
    """Returns a command that runs lines of shell, and fails if any does."""
    (project / "lines").write_text("\n".join(lines))
    return ["xargs", "-a", "lines", "-d", "\n", "-n", "1", "-P", str(CORES), "sh", "-ec"]


def python(script: str, *arguments: str | Path) -> str:
    return shlex.join([sys.executable, str(ROOT / "tools" / "bench" / script), *map(str, arguments)])


def peer(project: Path, shaders: Sequence[Path]) -> Cost:
    odiff = shlex.quote(str(BUILD / "peers" / "odiff"))
    lines = []
    for shader in shaders:
        out = f"peer/{shader.stem}"
        (project / out).mkdir(parents=True, exist_ok=True)
        diffs = [
            f"{odiff} reference_images/{shader.stem}/{n:05d}.png {out}/{n:05d}.png"
            for n in range(3)
        ]
        lines.append("; ".join([python("moderngl_frames.py", shader, SIZE, "3", out), *diffs]))
    return cold(project, on_all_cores(project, lines))


def peer_compiling(project: Path, shaders: Sequence[Path]) -> Cost:
    lines = [python("moderngl_compile.py", *shaders[core::CORES]) for core in range(CORES)]
    return cold(project, on_all_cores(project, lines))


def against_peer(project: Path) -> None:
    shaders = write_suite(project, SCENES, SCENES, SIZE)
    one_pixel = [GOLDFRAME, "test", "--size", "1x1", "--goldens", "pixels"]
    cached(project, [*one_pixel, "--update"])
    ours, theirs, compiling, floor, warm = side_by_side(
        lambda: cold(project, [GOLDFRAME, "test"]),
        lambda: peer(project, shaders),
        lambda: peer_compiling(project, shaders),
        lambda: cold(project, one_pixel),
        lambda: cached(project, [GOLDFRAME, "test"]),
        runs=max(1, RUNS // 3),
    )
    title = f"Testing {SCENES} scenes of three {SIZE} frames"
    table(title, "Work", "Time", "CPU time", "Speed", "Goal")
    for name, cost, goal in [
        ("moderngl and Pillow for each scene, then odiff; cold shader cache", theirs, ""),
        ("moderngl only compiling, in one process for each core", compiling, ""),
        ("goldframe; cold shader cache", ours, "2x"),
        ("The floor set by compiling: the same with frames of one pixel", floor, ""),
        ("goldframe; warm shader cache", warm, ""),
    ]:
        speed = f"{theirs.seconds / cost.seconds:.2f}x"
        row(name, duration(cost.seconds), duration(cost.cpu_seconds), speed, goal)


def against_baseline(project: Path) -> None:
    """The release did not look for undefined behaviour. It writes its own goldens."""
    write_suite(project, SCENES, SCENES, SIZE)
    release = [baseline.program(), "test", "--goldens", "release"]
    cached(project, [*release, "--update"])
    ours, theirs = side_by_side(lambda: cold(project, [GOLDFRAME, "test"]), lambda: cold(project, release))
    table("The same suite with the checks for undefined behaviour, cold shader cache", "Program", "Time", "CPU time", "Ratio", "Goal")
    row(baseline.NAME, duration(theirs.seconds), duration(theirs.cpu_seconds), "1.00", "")
    row("goldframe", duration(ours.seconds), duration(ours.cpu_seconds), f"{ours.seconds / theirs.seconds:.2f}", "at most 1.3")


def fail_all(project: Path) -> Cost:
    """Dims every shader, and tests."""
    for shader in (project / "scenes").glob("*.frag"):
        shader.write_text(shader.read_text().replace("vec4(", "vec4(.9 * "))
    return cached(project, [GOLDFRAME, "test"], status=1)


def scaling(work: Path) -> None:
    table("Suites of 64x36 scenes, warm shader cache", "Scenes", "All pass", "All fail", "Peak memory")
    for scenes in (100, 1000):
        project = work / str(scenes)
        write_suite(project, scenes, len(KINDS), "64x36")
        passing = cached(project, [GOLDFRAME, "test"])
        failing = fail_all(project)
        row(str(scenes), duration(passing.seconds), duration(failing.seconds), f"{failing.peak_mb:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        against_peer(Path(work) / "peer")
        against_baseline(Path(work) / "baseline")
        scaling(Path(work))


if __name__ == "__main__":
    main()
