"""Plays each clip format in headless Chromium, and checks what it shows.

Usage: check_playback.py GOLDFRAME
"""

import functools
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import TypedDict

FRAMES, FPS, WIDTH, HEIGHT = 30, 30, 129, 65
PATCHES = [(200, 150, 90), (40, 170, 210), (255, 0, 0), (128, 128, 128)]
# The levels by which a patch may be off. A browser's own conversion from YUV
# is less exact than the decoder in tests/output.
TOLERANCES = {"mp4": 4, "webm": 4, "gif": 0, "webp": 4, "apng": 0}
SHADER = """#version 330
uniform int u_frame;
out vec4 color;
void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    vec3 patches[4] = vec3[4](%s);
    color = p.y > 32 ? vec4(patches[p.x / 32 %% 4] / 255.0, 1)
                     : vec4(p.x / 4 == u_frame ? 1 : 0);
}
""" % ", ".join(f"vec3{patch}" for patch in PATCHES)


class Played(TypedDict):
    """What playback.html found out about one file."""

    name: str
    error: str | None
    frames: int
    seconds: float
    repeats: bool
    pixels: list[list[int]]  # of the last frame: the patches, then the old bar


REPORTS: queue.Queue[list[Played]] = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        REPORTS.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(204)
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def render(goldframe: str, folder: Path) -> list[str]:
    (folder / "chart.frag").write_text(SHADER)
    names = [f"clip.{extension}" for extension in TOLERANCES]
    for name in names:
        alpha = [] if name.endswith("mp4") else ["--alpha"]
        subprocess.run(
            [goldframe, "render", "chart.frag", "--size", f"{WIDTH}x{HEIGHT}", "-o", name]
            + ["--fps", str(FPS), "--frames", f"0:{FRAMES}", *alpha],
            cwd=folder,
            check=True,
            capture_output=True,
        )
    return names


def play(folder: Path, names: list[str]) -> list[Played]:
    shutil.copy(Path(__file__).with_name("playback.html"), folder)
    handler = functools.partial(Handler, directory=str(folder))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    browser = subprocess.Popen(
        ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--no-proxy-server"]
        + ["--disable-background-networking", "--force-color-profile=srgb"]
        + ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        + [f"--user-data-dir={folder / 'profile'}"]
        + [f"http://127.0.0.1:{server.server_port}/playback.html#{','.join(names)}"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        return REPORTS.get(timeout=180)
    finally:
        os.killpg(browser.pid, signal.SIGKILL)
        browser.wait()
        server.shutdown()


def judge(played: Played) -> bool:
    if played["error"]:
        print(f"FAILED {played['name']}: {played['error']}")
        return False
    extension = played["name"].split(".")[1]
    *patches, behind_bar = played["pixels"]
    off = max(abs(a - b) for got, want in zip(patches, PATCHES) for a, b in zip(got, want))
    # An APNG holds exact fractions, which Chromium cuts to whole milliseconds.
    seconds = FRAMES * (1000 // FPS) / 1000 if extension == "apng" else FRAMES / FPS
    passed = (
        played["frames"] == FRAMES
        and abs(played["seconds"] - seconds) < 0.002
        and played["repeats"] == (extension not in ("mp4", "webm"))
        and off <= TOLERANCES[extension]
        and abs(behind_bar[3] - (255 if extension == "mp4" else 0)) <= 2
    )
    print(
        f"{'ok' if passed else 'FAILED'} {played['name']}: {played['frames']} frames, "
        f"{played['seconds']:.3f} s, repeats: {played['repeats']}, "
        f"colours within {off}, backdrop alpha {behind_bar[3]}"
    )
    return passed


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        results = play(folder, render(os.path.abspath(sys.argv[1]), folder))
    return 0 if sum(map(judge, results)) == len(TOLERANCES) else 1


if __name__ == "__main__":
    sys.exit(main())
