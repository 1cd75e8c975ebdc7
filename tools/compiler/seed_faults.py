"""Seeds undefined behaviour into public shaders, and counts what `test` finds.

The shaders are those of Shadertoy that have one pass and no inputs. They run as
desktop GLSL, so that WebGL excuses nothing. Those that are reported as they are
go to OUT/unchanged.txt, to be read. In the others, a fault takes the place of
one variable's initialiser. It counts only if two ordinary values there give two
different pictures, which shows that the line runs and reaches the picture.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

LONGEST, SEEDS_PER_SHADER, BATCH = 3500, 4, 40
HEAD = """#version 330
uniform vec2 u_resolution; uniform int u_frame; uniform sampler2D seed_image; out vec4 seed_color;
uniform float iTime; const vec4 iMouse = vec4(30, 20, 0, 0); const int iFrame = 75;
#define iResolution vec3(u_resolution, 1)
float seed_no_return() { if (u_frame > 0) return 1.; }
void seed_no_output(out float x) { if (u_frame > 0) x = 1.; }
float seed_output() { float x = 1.; seed_no_output(x); return x; }
"""
TAIL = """
void main() { vec4 c = vec4(0, 0, 0, 1); mainImage(c, gl_FragCoord.xy); seed_color = vec4(c.rgb, 1); }
"""
SCENE = """size: 64x36
passes: [{{name: p, fragment: {name}.frag, lenient: true, uniforms: {{iTime: 2.5, seed_image: p.previous}}}}]
test: {{frames: [0]}}
"""
# Each is undefined in frame 0. A number is the line of HEAD to blame.
FAULTS: dict[str, tuple[str, int | None]] = {
    "unset variable": ("", None),
    "no return": ("seed_no_return()", 5),
    "unset out parameter": ("seed_output()", 6),
    "subscript": ("vec3(.2, .4, .6)[u_frame + 3]", None),
    "texelFetch": ("texelFetch(seed_image, ivec2(u_frame - 1), 0).x", None),
    "integer division": ("float(1 / u_frame)", None),
    "pow": ("pow(float(u_frame) - .5, 1.5)", None),
    "normalize": ("normalize(vec2(u_frame)).x", None),
    "sqrt": ("sqrt(float(u_frame) - 1.)", None),
    "log": ("log(float(u_frame) - 1.)", None),
    "asin": ("asin(float(u_frame) + 2.)", None),
    "zero by zero": ("sin(float(u_frame)) / float(u_frame)", None),
}
DECLARATION = re.compile(r"^(\s+(float|vec[234])\s+\w+)\s*=([^;]*);\s*(//.*)?$")
Check = dict[str, Any]


@dataclass(frozen=True)
class Seed:
    name: str
    lines: tuple[str, ...]
    index: int

    def with_value(self, value: str) -> str:
        match = DECLARATION.match(self.lines[self.index])
        assert match
        # The old initialiser still runs, since it may set other variables.
        line = f"{match[1]} = ({match[3]}, {match[2]}({value}));" if value else f"{match[3]}; {match[1]};"
        return "\n".join([*self.lines[:self.index], line, *self.lines[self.index + 1:]])


def read_shaders(folder: Path, chance: random.Random) -> Iterator[tuple[str, str]]:
    paths = sorted(folder.glob("*.json"))
    chance.shuffle(paths)
    for path in paths:
        document = json.loads(path.read_bytes())
        passes = document.get("Shader", document).get("renderpass", [])
        if len(passes) == 1 and not passes[0]["inputs"] and len(passes[0]["code"]) <= LONGEST:
            yield path.stem, HEAD + passes[0]["code"].replace("\r", "") + TAIL


def declares_one(line: str) -> bool:
    match = DECLARATION.match(line)
    value = match[3] if match else ","
    while (shorter := re.sub(r"\([^()]*\)", "", value)) != value:
        value = shorter
    return not re.search(r"[,()=]|/\*|\*/", value)


def choose_seeds(name: str, text: str, chance: random.Random) -> list[Seed]:
    lines = tuple(text.split("\n"))
    places = [index for index, line in enumerate(lines) if declares_one(line)]
    return [Seed(f"{name}-{index + 1}", lines, index) for index in chance.sample(places, min(SEEDS_PER_SHADER, len(places)))]


def run(arguments: argparse.Namespace, folder: str, shaders: dict[str, str], *command: str) -> Path:
    """Runs goldframe on a scene for each shader, in a folder of OUT."""
    place: Path = arguments.out / folder
    place.mkdir(exist_ok=True)
    for name, text in shaders.items():
        (place / f"{name}.frag").write_text(text)
        (place / f"{name}.yaml").write_text(SCENE.format(name=name))
    subprocess.run([arguments.program.resolve(), *command, "--device", "software", "--timeout", "120", "-j", str(arguments.jobs),
                    *(f"{name}.yaml" for name in shaders)], cwd=place, check=False, capture_output=True)
    return place


def test(arguments: argparse.Namespace, folder: str, shaders: dict[str, str]) -> dict[str, Check | None]:
    """Returns the report of each shader that could be drawn, if it has one."""
    if not shaders:
        return {}
    results = run(arguments, folder, shaders, "test") / "goldframe-results" / "results.json"
    return {scene["name"]: next((check for check in scene["checks"] if check["kind"] == "undefined"), None)
            for scene in json.loads(results.read_bytes())["scenes"] if scene["checks"]}


def reaching(arguments: argparse.Namespace, seeds: list[Seed]) -> list[Seed]:
    shaders = {seed.name: seed.with_value(".31 + .52 * float(u_frame)") for seed in seeds}
    place = run(arguments, "reach", shaders, "render", "--frames", "0,1", "-o", "{name}/%d.png")
    found = []
    for seed in seeds:
        paths = sorted((place / seed.name).glob("*.png"))
        if len(paths) == 2 and len({Image.open(path).convert("RGB").tobytes() for path in paths}) == 2:
            found.append(seed)
    return found


def blames(check: Check | None, line: int) -> bool:
    """An unset variable is reported at its first use, with its declaration."""
    return check is not None and (check["line"] == line or f".frag:{line};" in check["hint"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", type=Path, help="holds a checkout of shadertoy-api-shaders")
    parser.add_argument("--program", type=Path, default=Path("build/goldframe"))
    parser.add_argument("--out", type=Path, default=Path("build/faults"))
    parser.add_argument("--count", type=int, default=500, help="at least this many faults")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    shutil.rmtree(arguments.out, ignore_errors=True)
    arguments.out.mkdir(parents=True)
    chance = random.Random(arguments.seed)
    source = read_shaders(arguments.collections / "shadertoy-api-shaders" / "shaders", chance)
    seeded: Counter[str] = Counter()
    found: Counter[str] = Counter()
    drawn = reported = 0
    while seeded.total() < arguments.count and (shaders := dict(pair for _, pair in zip(range(BATCH), source))):
        reports = test(arguments, "unchanged", shaders)
        drawn += len(reports)
        with (arguments.out / "unchanged.txt").open("a") as log:
            for check in filter(None, reports.values()):
                reported += 1
                print(f"{check['path']}:{check['line']}: {check['message']}\n  | {check['excerpt'].strip()}", file=log)
        clean = [name for name, check in reports.items() if check is None]
        seeds = reaching(arguments, [seed for name in clean for seed in choose_seeds(name, shaders[name], chance)])
        kinds = {seed: list(FAULTS)[(seeded.total() + index) % len(FAULTS)] for index, seed in enumerate(seeds)}
        reports = test(arguments, "seeded", {seed.name: seed.with_value(FAULTS[kind][0]) for seed, kind in kinds.items()})
        for seed, kind in kinds.items():
            seeded[kind] += 1
            if blames(reports.get(seed.name), FAULTS[kind][1] or seed.index + 1):
                found[kind] += 1
            else:
                print(f"missed: {arguments.out / 'seeded' / seed.name}.frag, {kind}", flush=True)
    for kind, count in seeded.items():
        print(f"{kind}: {found[kind]} of {count}")
    print(f"{found.total()} of {seeded.total()} faults reported at the right line; {reported} of {drawn} unchanged shaders reported")
    return int(seeded.total() < arguments.count or found.total() < 0.99 * seeded.total())


if __name__ == "__main__":
    sys.exit(main())
