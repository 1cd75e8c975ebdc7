"""glTF models, still and skinned, and sprites that are sorted together, each at two sizes."""

import json
import struct
import tempfile
from array import array
from pathlib import Path

import measure
from measure import DEVICE, GOLDFRAME, duration, row, table

MODEL = "meshes: {{ it: {{ file: {name}, fit: true }} }}\npasses: [{{ draws: {{ mesh: it }} }}]\n"
SMOKE = """
particles:
  a: &it {{ rate: {rate}, life: 1, warm_up: 1, shape: sphere, speed: 0, size: 0.02 }}
  b: *it
passes: [{{ draws: [{{ particles: a, sort_together: {on} }}, {{ particles: b, blend: add, sort_together: {on} }}] }}]
"""
FRAMES = 10


def sheet(folder: Path, side: int, skinned: bool) -> Path:
    """A square of `side` by `side` vertices; with a skin, its top half bends."""
    data = bytearray()
    views: list[dict[str, int]] = []
    accessors: list[dict[str, object]] = []

    def add(kind: str, width: int, code: str, values: list[float] | list[int]) -> int:
        packed = array(code, values).tobytes()
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data.extend(packed)
        component = {"B": 5121, "I": 5125, "f": 5126}[code]
        accessors.append({"bufferView": len(views) - 1, "componentType": component, "count": len(values) // width, "type": kind})
        return len(views) - 1

    points = [(x / side, y / side) for y in range(side) for x in range(side)]
    cells = (y * side + x for y in range(side - 1) for x in range(side - 1))
    indices = add("SCALAR", 1, "I", [a + step for a in cells for step in (0, 1, side + 1, 0, side + 1, side)])
    attributes = {
        "POSITION": add("VEC3", 3, "f", [n for x, y in points for n in (x, y, 0)]),
        "NORMAL": add("VEC3", 3, "f", [0, 0, 1] * len(points)),
        "TEXCOORD_0": add("VEC2", 2, "f", [n for point in points for n in point]),
    }
    root: dict[str, object] = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]}
    if skinned:
        attributes["JOINTS_0"] = add("VEC4", 4, "B", [0, 1, 0, 0] * len(points))
        attributes["WEIGHTS_0"] = add("VEC4", 4, "f", [n for _, y in points for n in (1 - y, y, 0, 0)])
        keys = {"input": add("SCALAR", 1, "f", [0, 1]), "output": add("VEC4", 4, "f", [0, 0, 0, 1, 0, 0, 0.6, 0.8])}
        root["nodes"] = [{"mesh": 0, "skin": 0}, {}]
        root["skins"] = [{"joints": [0, 1]}]
        root["animations"] = [{"samplers": [keys], "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]}]
    root["meshes"] = [{"primitives": [{"attributes": attributes, "indices": indices}]}]
    root |= {"accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(data)}]}
    text = json.dumps(root).encode()
    text += b" " * (-len(text) % 4)
    path = folder / f"sheet{side}{'_skinned' * skinned}.glb"
    head = struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    path.write_bytes(head + text + struct.pack("<I4s", len(data), b"BIN") + data)
    path.with_suffix(".yaml").write_text(MODEL.format(name=path.name))
    return path.with_suffix(".yaml")


def smoke(folder: Path, count: int, together: bool) -> Path:
    path = folder / f"smoke{count}_{together}.yaml"
    path.write_text(SMOKE.format(rate=count // 2, on=str(together).lower()))
    return path


def cost(scene: Path, frames: int) -> measure.Cost:
    command = [GOLDFRAME, "render", str(scene), "--device", DEVICE, "--size", "640x360", "--frames", f"0:{frames}"]
    return measure.side_by_side(lambda: measure.run([*command, "-o", str(scene.parent / "out")]))[0]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table("Whole process at 640x360, in CPU time", "Work", "Usual", "Ten times", "Ratio")
        for work, frames, scenes in (
            ("A still GLB of 100,000 triangles", 1, [sheet(folder, side, False) for side in (225, 708)]),
            ("The same with a skin", FRAMES, [sheet(folder, side, True) for side in (225, 708)]),
            ("1,000 sprites in two draws", FRAMES, [smoke(folder, count, False) for count in (1000, 10_000)]),
            ("The same, sorted together", FRAMES, [smoke(folder, count, True) for count in (1000, 10_000)]),
        ):
            usual, large = (cost(scene, frames) for scene in scenes)
            ratio = large.cpu_seconds / usual.cpu_seconds
            work += f", {frames} frames" * (frames > 1)
            row(work, duration(usual.cpu_seconds), duration(large.cpu_seconds), f"{ratio:.1f}x")


if __name__ == "__main__":
    main()
