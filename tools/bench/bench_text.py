"""What text adds to each frame of a moving 1080p picture."""

import tempfile
from functools import partial
from pathlib import Path

from measure import DEVICE, GOLDFRAME, duration, row, run, side_by_side, table

FRAMES = 90
PAGE = "Pack my box with five dozen liquor jugs, and sort the rest by weight. " * 36
SCENE = """size: 1920x1080
passes:
  - clear: [0.1, 0.2, t / 4]
    draws: [{{ sprite: [0, 0, 0.01, 0.01], color: [1, 1, 1, 0.5] }}, {draw}]
"""
DRAWS = {
    "None": "",
    "A caption in a box": "{ text: The air is hottest near the ground, at: [0.05, 0.05], box: {} }",
    "The same with a live value": '{ text: "The air is at {40 + t:.2f} near the ground", at: [0.05, 0.05], box: {} }',
    "A page of 2,500 letters": f'{{ text: "{PAGE}", height: 0.04, wrap: 1 }}',
    "The same with a live value first": f'{{ text: "{{t:.2f}} {PAGE}", height: 0.04, wrap: 1 }}',
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        jobs = []
        for index, draw in enumerate(DRAWS.values()):
            scene = Path(folder, f"{index}.yaml")
            scene.write_text(SCENE.format(draw=draw))
            options = ["--device", DEVICE, "--jobs", "1", "--frames", f"0:{FRAMES}", "-o", f"{folder}/out.y4m"]
            jobs.append(partial(run, [GOLDFRAME, "render", str(scene), *options]))
        costs = side_by_side(*jobs)
    table("Text at 1080p, to Y4M", "Text", "CPU time for each frame")
    for name, cost in zip(DRAWS, costs):
        row(name, duration(cost.cpu_seconds / FRAMES))


if __name__ == "__main__":
    main()
