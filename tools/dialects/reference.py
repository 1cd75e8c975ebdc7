"""The reference renderer: a headless Chromium that draws a shader with WebGL.

It is driven through the DevTools pipe, and opens no socket. Its responses are
cached by the request, the scripts and its own version.
"""

from __future__ import annotations

import base64
import fcntl
import hashlib
import json
import os
import select
import shutil
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).resolve().parent
SINE = HERE.parents[1] / "shaders/compiler/sine.glsl"
FLAGS = [
    "--headless", "--no-sandbox", "--remote-debugging-pipe", "--no-first-run",
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
    "--disable-gpu-watchdog", "--disable-background-networking",
    "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND",
]

Picture = NDArray[np.uint8]  # height x width x RGB, top row first


@dataclass(frozen=True)
class Request:
    """Calls `function(job)` in a page that has run reference.js and `scripts`.

    The function may be async. It returns a list of readPicture() results,
    possibly empty, or throws if the host refuses the shader.
    """

    scripts: Sequence[Path]
    function: str
    job: Mapping[str, Any]

    def sources(self) -> list[str]:
        """Returns the text of each script that the page needs, in order."""
        paths = [HERE / "sine.js", HERE / "reference.js", *self.scripts]
        return [f"const SINE_GLSL = {json.dumps(SINE.read_text())};",
                *(path.read_text() for path in paths)]


@dataclass(frozen=True)
class Response:
    refusal: str | None  # why the host did not take it
    pictures: Sequence[Picture]
    own_sine: bool = False  # sine.js could not give it goldframe's


class Browser:
    """One Chromium process with one blank page."""

    def __init__(self, timeout_seconds: float) -> None:
        self.timeout_seconds = timeout_seconds
        self.profile = tempfile.mkdtemp(prefix="goldframe-reference-")
        self.unread = b""
        self.last_id = 0
        self.scripts: set[str] = set()
        its_input, self.commands = os.pipe()
        self.replies, its_output = os.pipe()
        # Chromium wants its ends as descriptors 3 and 4.
        ends = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (its_input, its_output)]
        self.pid = os.posix_spawnp(
            "chromium", ["chromium", *FLAGS, f"--user-data-dir={self.profile}"], os.environ,
            file_actions=[(os.POSIX_SPAWN_DUP2, ends[0], 3), (os.POSIX_SPAWN_DUP2, ends[1], 4),
                          (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
                          (os.POSIX_SPAWN_DUP2, 1, 2)],
            setpgroup=0)
        for end in (its_input, its_output, *ends):
            os.close(end)
        self.session: str | None = None

    def close(self) -> None:
        os.killpg(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        os.close(self.commands)
        os.close(self.replies)
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self, deadline: float) -> Any:
        while b"\0" not in self.unread:
            if not select.select([self.replies], [], [], max(0, deadline - time.monotonic()))[0]:
                raise TimeoutError("Chromium did not answer in time")
            chunk = os.read(self.replies, 1 << 20)
            if not chunk:
                raise BrokenPipeError("Chromium ended")
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        with open(self.commands, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")
        deadline = time.monotonic() + self.timeout_seconds
        while (reply := self.receive(deadline)).get("id") != self.last_id:
            pass
        if "error" in reply:
            raise BrokenPipeError(f"Chromium: {reply['error']}")
        return reply["result"]

    def evaluate(self, expression: str, want_value: bool) -> Any:
        if not self.session:
            target = self.call("Target.createTarget", url="about:blank")["targetId"]
            self.session = self.call("Target.attachToTarget", targetId=target,
                                     flatten=True)["sessionId"]
        reply = self.call("Runtime.evaluate", expression=expression,
                          awaitPromise=want_value, returnByValue=want_value)
        if "exceptionDetails" in reply:
            raise BrokenPipeError(f"the page failed: {reply['result'].get('description')}")
        return reply["result"].get("value")

    def render(self, request: Request) -> Any:
        for script in request.sources():
            if script not in self.scripts:
                self.evaluate(script, want_value=False)
                self.scripts.add(script)
        return self.evaluate(f"respond({request.function}, {json.dumps(request.job)})",
                             want_value=True)


def decode(picture: Mapping[str, Any]) -> Picture:
    pixels = np.frombuffer(base64.b64decode(picture["rgba"]), np.uint8)
    return pixels.reshape(picture["height"], picture["width"], 4)[::-1, :, :3]


class ReferenceRenderer:
    """Starts the browser when a response is not in the cache."""

    def __init__(self, cache: Path, timeout_seconds: float) -> None:
        cache.mkdir(parents=True, exist_ok=True)
        self.cache = cache
        self.timeout_seconds = timeout_seconds
        self.browser: Browser | None = None
        self.version = subprocess.run(["chromium", "--version"], check=True, text=True,
                                      capture_output=True).stdout.strip()

    def close(self) -> None:
        if self.browser:
            self.browser.close()
        self.browser = None

    def render(self, request: Request) -> Response:
        """Raises OSError if the browser hangs or dies, which is no verdict."""
        key = json.dumps([self.version, request.sources(), request.function, request.job])
        path = self.cache / f"{hashlib.sha256(key.encode()).hexdigest()}.json"
        reply = json.loads(path.read_text()) if path.exists() else {"waited": 0}
        if reply.get("waited", self.timeout_seconds) < self.timeout_seconds:
            reply = self.render_in_browser(request)
            temporary = path.with_suffix(f".{os.getpid()}")
            temporary.write_text(json.dumps(reply))
            temporary.replace(path)
        if "waited" in reply:
            raise TimeoutError(f"Chromium did not answer in {reply['waited']} s")
        return Response(reply.get("refusal"), [decode(p) for p in reply.get("pictures", [])],
                        reply.get("keptOwnSine", False))

    def render_in_browser(self, request: Request) -> Any:
        self.browser = self.browser or Browser(self.timeout_seconds)
        try:
            return self.browser.render(request)
        except TimeoutError:
            self.close()
            return {"waited": self.timeout_seconds}
        except OSError:
            self.close()
            raise
