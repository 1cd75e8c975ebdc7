"""Particles, late frames, models, noise and the mining site, each at two sizes."""

import struct
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import measure
from measure import BUILD, DEVICE, GOLDFRAME, ROOT, Cost, duration, row, table

FOUNTAIN = """
particles:
  spray: {{ rate: {rate}, life: [0.5, 1.5], shape: disc, spread: 30, speed: [4, 6], size: 0.01,
           gravity: [0, -9.8, 0], drag: 0.3, turbulence: 4, floor: 0, bounce: 0.5 }}
passes: [{{ draws: [{{ particles: spray }}] }}]
"""
NOISE = """
textures: {{ it: {{ noise: perlin, size: {side}, octaves: 4 }} }}
meshes: {{ it: {{ terrain: {{ cells: 1, texture: it }} }} }}
passes: [{{ draws: [{{ mesh: it }}] }}]
"""
MODEL = "meshes: {{ it: {{ file: {name} }} }}\npasses: [{{ draws: [{{ mesh: it }}] }}]\n"
SITE = ROOT / "scenes" / "mining_site.yaml"


@dataclass(frozen=True)
class Times:
    """What tools/bench/time_world.c prints: a count, then CPU seconds."""

    particles: float
    build: float
    reach: float
    step: float
    geometry: float


def time_world(scene: Path, seconds: float, runs: int = measure.RUNS) -> Times:
    """The least of each time over several runs."""
    command = [str(BUILD / "time_world"), str(scene), str(seconds)]
    outputs = [subprocess.check_output(command).split() for _ in range(runs)]
    return Times(*(min(map(float, column)) for column in zip(*outputs)))


def write(path: Path, text: str) -> Path:
    path.write_text(text)
    return path


def particles(folder: Path) -> None:
    table("Particles, with every force", "Alive", "One step", "Goal", "Sorted quads", "Peak memory")
    for rate, goal in (100_000, "2 ms"), (1_000_000, "10x the above"):
        scene = write(folder / f"{rate}.yaml", FOUNTAIN.format(rate=rate))
        times = time_world(scene, 2, runs=2)
        peak = measure.run([BUILD / "time_world", scene, "2"]).peak_mb
        row(f"{times.particles:,.0f}", duration(times.step), goal, duration(times.geometry), f"{peak:.0f} MB")


def render(scene: Path, folder: Path, *options: str) -> Callable[[], Cost]:
    command = [GOLDFRAME, "render", str(scene), "--device", DEVICE, "-o", str(folder / "out")]
    return lambda: measure.run([*command, *options])


def late_frames(folder: Path) -> None:
    table("One late frame of 100,000 particles", "Frame", "Whole process", "Against frame 60", "Simulation alone")
    scene = write(folder / "late.yaml", FOUNTAIN.format(rate=100_000) + "duration: 4000\n")
    frames = 60, 3_000, 30_000
    costs = measure.side_by_side(*(render(scene, folder, "--frames", str(n)) for n in frames))
    for frame, cost in zip(frames, costs):
        ratio = cost.seconds / costs[0].seconds
        row(f"{frame:,}", duration(cost.seconds), f"{ratio:.2f}x", duration(time_world(scene, frame / 30, runs=1).reach))


def grid_obj(folder: Path, side: int) -> Path:
    path = folder / f"grid{side}.obj"
    with path.open("w") as file:
        for i in range((side + 1) ** 2):
            file.write(f"v {i % (side + 1)} {i * 7919 % 100 / 100} {i // (side + 1)}\n")
        for i in range(side * side):
            a = i + i // side + 1
            file.write(f"f {a} {a + side + 1} {a + side + 2} {a + 1}\n")
    return write(path.with_suffix(".yaml"), MODEL.format(name=path.name))


def grid_stl(folder: Path, side: int) -> Path:
    path = folder / f"facets{side}.stl"
    count = 2 * side * side
    facets = (struct.pack("<12fH", 0, 0, 1, i, 0, 0, i + 1, 0, 0, i, 1, 0, 0) for i in range(count))
    path.write_bytes(bytes(80) + struct.pack("<I", count) + b"".join(facets))
    return write(path.with_suffix(".yaml"), MODEL.format(name=path.name))


def noise(folder: Path, side: int) -> Path:
    return write(folder / f"noise{side}.yaml", NOISE.format(side=side))


def growth(work: str, usual: float, large: float) -> None:
    row(work, duration(usual), duration(large), f"{large / usual:.1f}x", "10x")


def sizes(folder: Path) -> None:
    table("Cost against size, in CPU time", "Work", "Usual", "Ten times", "Ratio", "Goal")
    for work, make, sides in (
        ("OBJ model, 100,000 triangles", grid_obj, (224, 707)),
        ("STL model, 100,000 triangles", grid_stl, (224, 707)),
        ("Perlin noise, 1024x1024, 4 octaves", noise, (1024, 3238)),
    ):
        growth(work, *(time_world(make(folder, side), 0, runs=2).build for side in sides))
    usual, large = (
        render(SITE, folder, "--frames", "0:8", "--size", size)().cpu_seconds / 8
        for size in ("640x360", "2024x1138")
    )
    growth("Mining site, a frame of 8 at 640x360", usual, large)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        for part in particles, late_frames, sizes:
            part(Path(name))


if __name__ == "__main__":
    main()
