"""Public Shadertoy shaders: goldframe saving PNG frames, against moderngl saving nothing.

COLLECTIONS names a folder with a checkout of shadertoy-api-shaders. The sample is
listed in public_shaders.txt, which --pick writes. Both hosts draw on one thread,
with no shader cache. Odd lines of the list are for tuning, and even ones are reported.
"""

import argparse
import hashlib
import json
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from measure import DEVICE, GOLDFRAME, RUNS, Cost, row, run, side_by_side, table

HERE = Path(__file__).resolve().parent
LIST = HERE / "public_shaders.txt"
SIZE, FRAMES = "1280x720", 8
COUNT, SEED, MIN_LIKES, FIRST_FRAME_SECONDS = 100, 1, 20, 1
# A job that is shorter is run several times, since one hiccup would show.
LONG_SECONDS = 1
COLD = {"MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0", "LP_NUM_THREADS": "0"}


@dataclass(frozen=True)
class Result:
    name: str
    speed: float
    identical_frames: int


class Hosts:
    """The site's textures are not in the collection, so both hosts get one of noise."""

    def __init__(self, shaders: Path, folder: Path) -> None:
        self.shaders, self.folder = shaders, folder
        noise = random.Random(SEED).randbytes(4 * 256 * 256)
        (folder / "picture.rgba").write_bytes(noise)
        Image.frombytes("RGBA", (256, 256), noise).save(folder / "picture.png")

    def prepare(self, name: str) -> Path:
        document = json.loads((self.shaders / f"{name}.json").read_text())
        for entry in document["Shader"]["renderpass"]:
            for given in entry["inputs"]:
                if given["ctype"] == "texture":
                    given["src"] = "/media/a/picture.png"
        path = self.folder / f"{name}.json"
        path.write_text(json.dumps(document))
        return path

    def peer_command(self, path: Path, frames: int) -> list[str | Path]:
        return [sys.executable, HERE / "moderngl_shadertoy.py", path, SIZE, str(frames), self.folder / "picture.rgba"]

    def goldframe(self, path: Path, *options: str) -> Cost:
        out = self.folder / "frames"
        shutil.rmtree(out, ignore_errors=True)
        return run([GOLDFRAME, "render", path, "--size", SIZE, "--frames", f"0:{FRAMES}", "--fps", "30", "-j", "1",
                    "--device", DEVICE, "--media", self.folder, "-o", out, *options], env=COLD)

    def digests(self) -> list[bytes]:
        """Of the pixels of each frame that goldframe drew last."""
        return [hashlib.sha256(Image.open(frame).tobytes()).digest() for frame in sorted(self.folder.glob("frames/*.png"))]


def is_candidate(path: Path) -> bool:
    shader = json.loads(path.read_text()).get("Shader")
    return bool(shader) and shader["info"]["likes"] >= MIN_LIKES and all(
        entry["type"] in ("image", "buffer", "common")
        and all(given["ctype"] in ("buffer", "texture", "keyboard") for given in entry["inputs"])
        for entry in shader["renderpass"]
    )


def pick(hosts: Hosts) -> Iterator[str]:
    """Yields, in a seeded order, the well-liked shaders whose first frame the peer
    draws within the cap. goldframe has no say in it."""
    paths = sorted(hosts.shaders.glob("*.json"), key=lambda path: hashlib.sha256(f"{SEED}{path.name}".encode()).digest())
    for path in filter(is_candidate, paths):
        try:
            run(["prlimit", "--core=0", f"--cpu={FIRST_FRAME_SECONDS}", *hosts.peer_command(hosts.prepare(path.stem), 1)], env=COLD)
        except SystemExit as failure:
            print(f"{path.stem} is left out: {str(failure).strip().splitlines()[-1][-60:]}", file=sys.stderr)
        else:
            yield path.stem


def measure(hosts: Hosts, name: str) -> Result:
    path = hosts.prepare(name)
    plain = hosts.goldframe(path, "-D", "GF_OPTIMISE=0")
    plain_frames = hosts.digests()
    theirs, ours = side_by_side(lambda: run(hosts.peer_command(path, FRAMES), env=COLD), lambda: hosts.goldframe(path),
                                runs=RUNS if plain.cpu_seconds < LONG_SECONDS else 1)
    frames = hosts.digests()
    identical = sum(a == b for a, b in zip(frames, plain_frames, strict=True))
    print(f"{name}: moderngl {theirs.cpu_seconds:.2f} s, goldframe {ours.cpu_seconds:.2f} s, "
          f"unoptimised {plain.cpu_seconds:.2f} s, {identical} frames identical", file=sys.stderr)
    return Result(name, theirs.cpu_seconds / ours.cpu_seconds, identical)


def report(title: str, results: list[Result]) -> None:
    slowest = min(results, key=lambda result: result.speed)
    identical = sum(result.identical_frames for result in results) / (FRAMES * len(results))
    row(title, str(len(results)), f"{statistics.geometric_mean(result.speed for result in results):.2f}x",
        f"{slowest.speed:.2f}x ({slowest.name})", f"{identical:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pick", action="store_true", help="write the list of shaders anew")
    parser.add_argument("--half", choices=["tuning", "reported"], help="measure only this half")
    arguments = parser.parse_args()
    shaders = Path(os.environ.get("COLLECTIONS", "")) / "shadertoy-api-shaders/shaders"
    if not shaders.is_dir():
        print("\nPublic shaders are not measured: set COLLECTIONS to a folder that holds shadertoy-api-shaders.")
        return
    with tempfile.TemporaryDirectory() as folder:
        hosts = Hosts(shaders, Path(folder))
        if arguments.pick:
            with LIST.open("w", buffering=1) as listing:
                listing.writelines(f"{name}\n" for _, name in zip(range(COUNT), pick(hosts)))
            return
        names = LIST.read_text().split()
        table(f"Public shaders, {FRAMES} frames of {SIZE}, against moderngl",
              "Half", "Shaders", "Speed, geometric mean", "Slowest", "Frames identical without optimisations")
        for start, half in enumerate(["tuning", "reported"]):
            if arguments.half in (None, half):
                report(half, [measure(hosts, name) for name in names[start::2]])


if __name__ == "__main__":
    main()
