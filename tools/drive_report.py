"""Drives an HTML report in headless Chromium, with real keys and a real pointer.

Usage: drive_report.py PAGE STEP...

Each STEP is one of these, and runs once the page has its pictures:
  keys TEXT        types the characters; {Name} is a key such as {Enter}
  click SELECTOR   clicks in the middle of an element
  point X Y        moves the pointer to a fraction of the canvas
  drag X Y X Y     drags between two such places
  print SCRIPT     prints the value of a JavaScript expression
  dark             prefers the dark theme
  shoot FILE       saves a screenshot
A script error, a dialog or a request to the network ends it with status 1.
"""

import base64
import json
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

WIDTH, HEIGHT = 1280, 720
SETTLE = """new Promise(function wait(done) {
    const busy = document.readyState !== "complete"
        || document.getElementById("readout").textContent === "Loading…";
    requestAnimationFrame(() => (busy ? wait(done) : done()));
})"""


class Browser:
    """One page, over the DevTools protocol on a pipe."""

    def __init__(self, profile: str) -> None:
        ours, theirs = socket.socketpair()
        ours.settimeout(200)
        self.pipe = ours.makefile("rwb")
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&0 </dev/null', "sh", "chromium"]
            + ["--headless", "--remote-debugging-pipe", "--disable-gpu"]
            + ["--no-sandbox", "--disable-background-networking"]
            + ["--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]
            + [f"--user-data-dir={profile}", "about:blank"],
            stdin=theirs.fileno(),
            stderr=subprocess.DEVNULL,
        )
        theirs.close()
        self.unread = b""
        self.calls = 0
        self.session: dict[str, str] = {}
        self.loaded = False

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            if not (more := self.pipe.read1(1 << 20)):
                sys.exit("Chromium has gone")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        event, details = message.get("method"), message.get("params")
        self.loaded |= event == "Page.loadEventFired"
        if event in ("Runtime.exceptionThrown", "Page.javascriptDialogOpening") or (
            event == "Network.requestWillBeSent"
            and not details["request"]["url"].startswith(("file:", "data:"))
        ):
            sys.exit(f"{event}: {details}")
        return message

    def call(self, method: str, **params: object) -> Any:
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params}
        self.pipe.write(json.dumps(request | self.session).encode() + b"\0")
        self.pipe.flush()
        while (reply := self.receive()).get("id") != self.calls:
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"{method}: {reply}")
        return reply["result"]

    def open(self, page: Path) -> None:
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=WIDTH,
            height=HEIGHT,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.loaded = False
        self.call("Page.navigate", url=page.resolve().as_uri())
        while not self.loaded:
            self.receive()

    def evaluate(self, script: str) -> Any:
        return self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )["result"].get("value")

    def mouse(self, kind: str, selector: str, x: float, y: float) -> None:
        """`x` and `y` are fractions of the element."""
        box = self.evaluate(
            f"document.querySelector({json.dumps(selector)})"
            ".getBoundingClientRect().toJSON()"
        )
        self.call(
            "Input.dispatchMouseEvent",
            type=f"mouse{kind}",
            x=box["x"] + x * box["width"],
            y=box["y"] + y * box["height"],
            button="left",
            clickCount=1,
        )

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()


def take_step(browser: Browser, verb: str, rest: str) -> None:
    if verb == "keys":
        for name, letter in re.findall(r"\{(\w+)\}|(.)", rest):
            for kind in ("keyDown", "keyUp"):
                browser.call(
                    "Input.dispatchKeyEvent", type=kind, key=name or letter, text=letter
                )
    elif verb == "click":
        browser.mouse("Pressed", rest, 0.5, 0.5)
        browser.mouse("Released", rest, 0.5, 0.5)
    elif verb == "point":
        browser.mouse("Moved", "#canvas", *map(float, rest.split()))
    elif verb == "drag":
        places = [float(word) for word in rest.split()]
        browser.mouse("Pressed", "#canvas", *places[:2])
        browser.mouse("Moved", "#canvas", *places[2:])
        browser.mouse("Released", "#canvas", *places[2:])
    elif verb == "print":
        print(browser.evaluate(rest), flush=True)
    elif verb == "dark":
        theme = {"name": "prefers-color-scheme", "value": "dark"}
        browser.call("Emulation.setEmulatedMedia", features=[theme])
    elif verb == "shoot":
        shot = browser.call("Page.captureScreenshot")
        Path(rest).write_bytes(base64.b64decode(shot["data"]))
    else:
        sys.exit(f"no such step: {verb}")


def main(page: str, *steps: str) -> None:
    profile = tempfile.mkdtemp()
    browser = Browser(profile)
    try:
        browser.open(Path(page))
        for step in steps:
            browser.evaluate(SETTLE)
            verb, _, rest = step.partition(" ")
            take_step(browser, verb, rest)
    finally:
        browser.close()
        shutil.rmtree(profile, ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
