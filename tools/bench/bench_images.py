"""OpenEXR up to 4096x4096: written, read as a texture and compared. Time and
memory should grow with the number of pixels, and no faster."""

import tempfile
from pathlib import Path

from measure import DEVICE, GOLDFRAME, duration, row, run, side_by_side, table

SIDES = (1024, 2048, 4096)
LIGHT = """
uniform float gain;
varying vec2 uv;
void main() {
    vec3 wave = sin(40.0 * uv.x * vec3(1.0, 1.3, 1.7) + 23.0 * uv.y);
    gl_FragColor = vec4(gain * exp2(6.0 * wave), 1.0);
}
"""
VIEW = """
size: 256x256
passes: [{ effect: tone_map, with: { source: { file: a.exr, filter: linear } } }]
"""


def measure_side(folder: Path, side: int) -> None:
    render = [GOLDFRAME, "render", "--device", DEVICE, "--frames", "0"]
    light = [*render, "light.frag", "--size", f"{side}x{side}", "--set"]
    run([*light, "gain=1.1", "-o", "b.exr"], cwd=folder)

    def write() -> list[str]:
        # A file that is there already would be compared with the new one.
        (folder / "a.exr").unlink(missing_ok=True)
        return [*light, "gain=1", "-o", "a.exr"]

    diff = [GOLDFRAME, "diff", "a.exr"]
    costs = side_by_side(
        lambda: run(write(), cwd=folder),
        lambda: run([*render, "view.yaml", "-o", "view.png"], cwd=folder),
        lambda: run([*diff, "a.exr"], cwd=folder),
        lambda: run([*diff, "b.exr"], statuses=(1,), cwd=folder),
    )
    jobs = ("render to EXR", "as a texture", "`diff`, equal", "`diff`, all changed")
    for job, cost in zip(jobs, costs):
        row(
            f"{side}x{side}, {job}",
            duration(cost.seconds),
            duration(cost.cpu_seconds),
            f"{cost.cpu_seconds / side**2 * 1e9:.0f}",
            f"{cost.peak_mb:.0f} MB",
        )


def main() -> None:
    table("OpenEXR of 32-bit floats", "Job", "Time", "CPU", "CPU ns a pixel", "Memory")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "light.frag").write_text(LIGHT)
        (folder / "view.yaml").write_text(VIEW)
        for side in SIDES:
            measure_side(folder, side)


if __name__ == "__main__":
    main()
