"""The scenes of release 0.1.0, unchanged, drawn by that release and by this one.

Arguments name the scenes to draw; the default is all of them.
"""

import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import baseline
import measure
from measure import DEVICE, GOLDFRAME, Cost, duration, row, table


def render(program: str, scene: Path) -> Callable[[], Cost]:
    def job() -> Cost:
        with tempfile.TemporaryDirectory() as folder:
            options = ["--size", "1280x720", "--frames", "0:8", "--device", DEVICE, "-o", f"{folder}/frames"]
            return measure.run([program, "render", scene, *options], env={"MESA_SHADER_CACHE_DIR": folder})

    return job


def main() -> None:
    folder = baseline.checkout() / "scenes"
    scenes = [folder / f"{name}.yaml" for name in sys.argv[1:]] or sorted(folder.glob("[!_]*.yaml"))
    title = f"The scenes of {baseline.NAME}: 8 frames of 1280x720, cold shader cache, CPU time"
    table(title, "Scene", "goldframe", baseline.NAME, "Speed", "Goal")
    speeds = []
    for scene in scenes:
        ours, theirs = measure.side_by_side(render(GOLDFRAME, scene), render(baseline.program(), scene))
        speeds.append(theirs.cpu_seconds / ours.cpu_seconds)
        row(f"`{scene.stem}`", duration(ours.cpu_seconds), duration(theirs.cpu_seconds), f"{speeds[-1]:.2f}x", "")
    row("Geometric mean", "", "", f"{statistics.geometric_mean(speeds):.2f}x", "2x")


if __name__ == "__main__":
    main()
