"""Prints how many vertex and fragment shaders of one name pass `goldframe check`
as a lenient draw of a cube, and the first error of each pair that does not.

OUT/EXAMPLE-NAME.yaml is the scene of each pair.
"""

from __future__ import annotations

import argparse
import json
import subprocess
from pathlib import Path


def first_error(program: Path, vertex: Path, out: Path) -> str | None:
    scene = out / f"{vertex.parent.name}-{vertex.stem}.yaml"
    draw = {"mesh": "cube", "lenient": True, "vertex": str(vertex),
            "fragment": str(vertex.with_suffix(".frag"))}
    scene.write_text(json.dumps({"size": [64, 64], "passes": [{"draws": [draw]}]}))
    done = subprocess.run([program, "check", scene, "--device", "software"],
                          capture_output=True, text=True, errors="replace", check=False)
    if done.returncode == 0:
        return None
    errors = done.stderr.split("error: ")[1:]
    if not errors:
        return f"status {done.returncode}"
    message, *rest = errors[0].splitlines()
    return "; ".join([message, *(line for line in rest if line.startswith("hint: "))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    shaders = (arguments.checkout / "shaders" / "glsl").resolve()
    pairs = sorted(path for path in shaders.rglob("*.vert") if path.with_suffix(".frag").exists())
    if not pairs:
        parser.error(f"{shaders} has no pairs of shaders")
    passed = 0
    for vertex in pairs:
        error = first_error(arguments.program, vertex, arguments.out)
        passed += error is None
        if error:
            print(f"{vertex.relative_to(shaders).with_suffix('')}: {error}")
    print(f"{passed} of {len(pairs)} pairs pass ({100 * passed / len(pairs):.1f}%)")


if __name__ == "__main__":
    main()
