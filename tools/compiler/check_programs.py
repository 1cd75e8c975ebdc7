"""Draws random programs through goldframe, and checks them against their Python twins.

Each shader holds several programs, one to a band of pixels, in which neighbours have
other inputs, both across and down. The shaders take turns with the optimisations: all as they are by
default, all off, all forced on, and each off alone. A shader with a wrong pixel
stays in OUT, with a comment that gives the command to draw it.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from programs import HEADER, Discarded, generate

# Even sides allow wide vectors.
ROWS, INPUTS, WIDTH, BAND = 5, 8, 22, 6
OPTIMISATIONS = ["UNIFORMS", "TABLES", "SINKING", "SSA", "WIDTH", "REPEATS", "VECTORS", "FLAT", "CONVERSIONS"]
SETTINGS = [[], ["GF_OPTIMISE=0"], ["GF_OPTIMISE=1"]] + [
    ["GF_OPTIMISE=1", f"GF_OPTIMISE_WIDTH={width}", f"GF_OPTIMISE_AXIS={axis}"] for width, axis in ((2, "x"), (8, "y"))] + [
    ["GF_OPTIMISE=1", f"GF_OPTIMISE_{name}=0"] for name in OPTIMISATIONS]
Expected = list[list[int]]


def write_shader(path: Path, first_seed: int, options: list[str]) -> Expected:
    """Returns the colour of each input in each row; a discarded pixel is black."""
    text = f"// goldframe render {path.name} {' '.join(options)}\n{HEADER}int x;\n"
    expected: Expected = []
    for row in range(ROWS):
        program, twin = generate(first_seed + row, f"p{row}", (first_seed + row) % 23 == 0)
        text += program
        expected.append([])
        for x in range(INPUTS):
            try:
                result = twin(x)
                expected[row].append((result ^ result >> 16) & 0xFFFFFF)
            except Discarded:
                expected[row].append(0)
    calls = " ".join(f"if (row == {row}) r = p{row}(x);" for row in range(ROWS))
    path.write_text(f"""{text}void main() {{
    int y = {ROWS * BAND - 1} - int(gl_FragCoord.y), row = y / {BAND}, r = 0;
    x = (int(gl_FragCoord.x) + y) % {INPUTS};
    {calls}
    color = vec4((ivec3(r ^ r >> 16) >> ivec3(16, 8, 0) & 255) / 255.0, 1);
}}
""")
    return expected


def wrong_rows(picture: Path, expected: Expected) -> list[int]:
    if not picture.exists():
        return list(range(ROWS))
    with Image.open(picture) as image:
        pixels = [red << 16 | green << 8 | blue for red, green, blue in image.convert("RGB").getdata()]
    return [row for row in range(ROWS) if any(pixels[y * WIDTH + x] != expected[row][(x + y) % INPUTS]
                                              for y in range(row * BAND, (row + 1) * BAND) for x in range(WIDTH))]


def check(arguments: argparse.Namespace, seeds: range, defines: list[str], folder: Path) -> int:
    """Returns the number of programs that came out wrong."""
    options = ["--size", f"{WIDTH}x{ROWS * BAND}", "--frames", "0", "--device", "software"] + [word for define in defines for word in ("-D", define)]
    shaders = {folder / f"{seed}.frag": seed for seed in seeds}
    expected = {path: write_shader(path, seed, options) for path, seed in shaders.items()}
    subprocess.run([arguments.program.resolve(), "render", "-q", "-j", str(arguments.jobs), *options,
                    "-o", "{name}.png", *(path.name for path in shaders)], cwd=folder, check=False)
    wrong = 0
    for path in shaders:
        rows = wrong_rows(path.with_suffix(".png"), expected[path])
        for row in rows:
            print(f"{arguments.out / path.name}: p{row} should give {expected[path][row]}", flush=True)
        wrong += len(rows)
        if rows:
            shutil.copy(path, arguments.out)
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=Path("build/goldframe"))
    parser.add_argument("--out", type=Path, default=Path("build/programs"))
    parser.add_argument("--count", type=int, default=1800)
    parser.add_argument("--seed", type=int, default=0, help="that of the first program")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--define", action="append", help="for every shader, in place of the turns")
    arguments = parser.parse_args()
    shutil.rmtree(arguments.out, ignore_errors=True)
    arguments.out.mkdir(parents=True)
    settings = [arguments.define] if arguments.define else SETTINGS
    seeds = range(arguments.seed, arguments.seed + arguments.count, ROWS)
    batch = min(200, -(-len(seeds) // len(settings)))
    wrong = 0
    for turn, start in enumerate(range(0, len(seeds), batch)):
        with tempfile.TemporaryDirectory() as folder:
            wrong += check(arguments, seeds[start:start + batch], settings[turn % len(settings)], Path(folder))
    print(f"{len(seeds) * ROWS} programs, {wrong} wrong")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
