"""Instances, each with a matrix of its own, up to 1,000,000."""

import tempfile
from pathlib import Path

import measure
from measure import DEVICE, GOLDFRAME, Cost, duration, row, table

SCENE = """
size: 640x360
camera: {{ position: [0, 60, 220] }}
meshes:
  chip: {{ positions: [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], indices: [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2] }}
passes:
  - draws:
      - mesh: chip
        instances: {count}
        attributes:
          transform:
            per_instance:
              position:
                - sin(i) * mix(100, 170, random(i, 1))
                - 10 * random(i, 2)
                - cos(i) * mix(100, 170, random(i, 1))
              rotate: [17 * i, 29 * i + {turn}, 0]
              scale: 0.2
"""
FRAMES = 4


def render(folder: Path, count: int, turn: str, frames: int) -> Cost:
    scene = folder / "ring.yaml"
    scene.write_text(SCENE.format(count=count, turn=turn))
    command = [GOLDFRAME, "render", str(scene), "--device", DEVICE, "--frames", f"0:{frames}", "-o", str(folder / "out")]
    return measure.side_by_side(lambda: measure.run(command), runs=3)[0]


def main() -> None:
    table(
        "Instances of a lit tetrahedron at 640x360, in CPU time",
        *("Instances", "One frame", "Each instance", "Peak memory", "Each instance", "A frame more, if all move"),
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        base = render(folder, 1, "0", 1)
        row("1", duration(base.cpu_seconds), "", f"{base.peak_mb:.0f} MB", "", "")
        for count in 10_000, 100_000, 1_000_000:
            still, moving = render(folder, count, "0", 1), render(folder, count, "90 * t", FRAMES)
            row(
                f"{count:,}",
                duration(still.cpu_seconds),
                f"{(still.cpu_seconds - base.cpu_seconds) / count * 1e6:.1f} µs",
                f"{still.peak_mb:.0f} MB",
                f"{(still.peak_mb - base.peak_mb) * 2**20 / count:.0f} bytes",
                duration((moving.cpu_seconds - still.cpu_seconds) / (FRAMES - 1)),
            )


if __name__ == "__main__":
    main()
