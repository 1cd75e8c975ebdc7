"""Drives the HTML report in a headless Chromium or Firefox, over WebDriver BiDi.

Keys, the mouse and fingers are the browser's own input, not events made by a script.
A script error, a dialog or a request to the network raises BrowserError.
"""

import base64
import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import websocket

Point = tuple[float, float]

PROGRAMS = {"chromium": "chromedriver", "firefox": "firefox-esr"}
TIMEOUT_SECONDS = 120
KEYS = {
    "Tab": "\ue004", "Enter": "\ue007", "Shift": "\ue008", "Control": "\ue009", "Escape": "\ue00c",
    "Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015",
}  # fmt: skip
# Idle for two frames in a row, since thumbnails start a frame after they come into sight.
SETTLE = """new Promise(function wait(done, _, idle = 0) {
    if (idle === 2) return done();
    requestAnimationFrame(() => setTimeout(() =>
        wait(done, _, document.body.ariaBusy === "true" ? 0 : idle + 1)));
})"""


class BrowserError(Exception):
    pass


class Browser:
    """One tab. Close it, or use it in a `with`."""

    def __init__(self, name: str, dark: bool = False) -> None:
        self.name = name
        self.home = Path(tempfile.mkdtemp())
        self.process: subprocess.Popen[bytes] | None = None
        self.calls = 0
        try:
            address = self.start_chromium(dark) if name == "chromium" else self.start_firefox(dark)
            self.socket = websocket.create_connection(
                address, TIMEOUT_SECONDS, suppress_origin=True, skip_utf8_validation=True, http_no_proxy=["*"]
            )
            if name == "firefox":
                self.call("session.new", capabilities={})
            self.tab = self.call("browsingContext.create", type="tab")["context"]
            events = ["log.entryAdded", "browsingContext.userPromptOpened", "network.beforeRequestSent"]
            self.call("session.subscribe", events=events, contexts=[self.tab])
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self.process:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        shutil.rmtree(self.home, ignore_errors=True)

    def launch(self, arguments: Sequence[str], announcement: str) -> str:
        """Starts the program, and returns the group of `announcement` once it has printed that."""
        log = self.home / "log"
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [PROGRAMS[self.name], *arguments],
                stdout=output,
                stderr=output,
                env={**os.environ, "HOME": str(self.home), "TMPDIR": str(self.home)},
                start_new_session=True,
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (found := re.search(announcement, log.read_text(errors="replace"))):
            if time.monotonic() > deadline:
                raise BrowserError(f"{self.name} did not start:\n{log.read_text(errors='replace')}")
            time.sleep(0.02)
        return found[1]

    def start_chromium(self, dark: bool) -> str:
        port = self.launch(["--port=0"], r"successfully on port (\d+)\.")
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-component-update"]
        flags += ["--host-resolver-rules=MAP * ~NOTFOUND", *(["--force-dark-mode"] if dark else [])]
        wanted = {"webSocketUrl": True, "goog:chromeOptions": {"args": flags}}
        body = json.dumps({"capabilities": {"alwaysMatch": wanted}}).encode()
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with without_proxy.open(f"http://127.0.0.1:{port}/session", body, TIMEOUT_SECONDS) as reply:
            return str(json.load(reply)["value"]["capabilities"]["webSocketUrl"])

    def start_firefox(self, dark: bool) -> str:
        preferences = {
            "network.dns.disabled": True,
            "network.proxy.type": 0,
            "dom.w3c_touch_events.enabled": 1,
            "layout.css.prefers-color-scheme.content-override": 0 if dark else 1,
        }
        lines = [f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items()]
        (self.home / "user.js").write_text("".join(lines))
        arguments = ["--headless", "--no-remote", "--profile", str(self.home), "--remote-debugging-port", "0"]
        return self.launch(arguments, r"listening on (ws://\S+)\n") + "/session"

    def call(self, method: str, **params: object) -> Any:
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv())).get("id") != self.calls:
            event = reply.get("params", {})
            is_remote = not event.get("request", {}).get("url", "file:").startswith(("file:", "data:"))
            if is_remote or event.get("type") in ("javascript", "alert", "confirm", "prompt"):
                raise BrowserError(f"{self.name}: {reply}")
        if reply["type"] == "error":
            raise BrowserError(f"{self.name}: {method}: {reply['message']}")
        return reply["result"]

    def evaluate(self, script: str) -> Any:
        """Returns the value of a JavaScript expression or promise, by way of JSON."""
        expression = f"(async () => JSON.stringify(await ({script}) ?? null))()"
        reply = self.call("script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=True)
        if reply["type"] != "success":
            raise BrowserError(f"{self.name}: {script}: {reply['exceptionDetails']['text']}")
        return json.loads(reply["result"]["value"])

    def settle(self) -> None:
        self.evaluate(SETTLE)

    def resize(self, width: int, height: int) -> None:
        self.call("browsingContext.setViewport", context=self.tab, viewport={"width": width, "height": height})

    def open(self, page: Path, fragment: str = "") -> None:
        url = page.resolve().as_uri() + fragment
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.settle()

    def reload(self) -> None:
        self.call("browsingContext.reload", context=self.tab, wait="complete")
        self.settle()

    def perform(self, *sources: dict[str, object]) -> None:
        self.call("input.performActions", context=self.tab, actions=sources)
        self.settle()

    def keys(self, text: str) -> None:
        """{Name} is a key such as {Enter}, and {Control+v} is a chord."""
        actions = []
        for chord, letter in re.findall(r"\{([\w+]+)\}|(.)", text):
            keys = [KEYS.get(key, key) for key in chord.split("+")] if chord else [letter]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.perform({"type": "key", "id": "keyboard", "actions": actions})

    @contextlib.contextmanager
    def holding(self, key: str) -> Iterator[None]:
        self.perform({"type": "key", "id": "keyboard", "actions": [{"type": "keyDown", "value": KEYS[key]}]})
        try:
            yield
        finally:
            self.call("input.releaseActions", context=self.tab)

    def place(self, selector: str, across: float = 0.5, down: float = 0.5) -> Point:
        """Scrolls an element into sight, and returns the point at these fractions of it."""
        box = self.evaluate(
            "(found => (found.scrollIntoView({block: 'nearest'}), found.getBoundingClientRect()))"
            f"(document.querySelector({json.dumps(selector)}))"
        )
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def press(self, kind: str, *strokes: Sequence[Point]) -> None:
        """Presses at the first point of each stroke, and lets go at its last. `kind` is mouse or touch."""
        sources: list[dict[str, object]] = []
        for index, stroke in enumerate(strokes):
            first, *rest = map(move_to, stroke)
            actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
            sources.append(pointer(kind, index, actions))
        self.perform(*sources)

    def hover(self, point: Point) -> None:
        self.perform(pointer("mouse", 0, [move_to(point)]))

    def click(self, selector: str) -> None:
        self.press("mouse", [self.place(selector)])

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("browsingContext.captureScreenshot", context=self.tab)["data"]))


def move_to(point: Point) -> dict[str, object]:
    return {"type": "pointerMove", "x": round(point[0]), "y": round(point[1])}


def pointer(kind: str, index: int, actions: Sequence[dict[str, object]]) -> dict[str, object]:
    return {"type": "pointer", "id": f"{kind}{index}", "parameters": {"pointerType": kind}, "actions": actions}
