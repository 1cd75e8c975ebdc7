"""What the tests of the HTML report share. BROWSER and GOLDFRAME name the programs under test."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from browser import PROGRAMS, Browser

BROWSER = os.environ["BROWSER"]
PROGRAM = Path(os.environ["GOLDFRAME"])
AWKWARD = "-it's<img src=x onerror=alert(1)>*"


@functools.cache
def shared_browser() -> Browser:
    if not shutil.which(PROGRAMS[BROWSER]) and not os.environ.get("CI"):
        raise unittest.SkipTest(f"there is no {PROGRAMS[BROWSER]}")
    browser = Browser(BROWSER)
    atexit.register(browser.close)
    return browser


class Project:
    """A folder of scenes that lasts until the tests end."""

    def __init__(self, original: "Project | None" = None) -> None:
        self.root = Path(tempfile.mkdtemp())
        self.page = self.root / "goldframe-results" / "index.html"
        atexit.register(shutil.rmtree, self.root)
        if original:
            shutil.copytree(original.root, self.root, dirs_exist_ok=True)

    def write(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def scene(self, name: str, color: str, test: str = "frames: [0]", more: str = "size: 32x16") -> None:
        """`color` is a GLSL vec4, and `test` the keys of the scene's test."""
        code = f"uniform float u_time; void main() {{ gl_FragColor = vec4({color}); }}"
        self.write(f"scenes/{name}.yaml", f"{more}\ntest: {{{test}}}\npasses: [{{fragment: {{code: '{code}'}}}}]\n")

    def run(self, status: int, command: str) -> str:
        """Runs a line of shell, and returns all that it printed."""
        env = {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}", "GITHUB_ACTIONS": "", "GITHUB_STEP_SUMMARY": ""}
        done = subprocess.run(
            command, shell=True, cwd=self.root, env=os.environ | env, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        assert done.returncode == status, f"{command} ended with {done.returncode}:\n{done.stdout}"
        return done.stdout

    def approved_by(self, command: str) -> list[str]:
        """Runs an accept command in a copy of the project, and returns the goldens that it wrote."""
        lines = Project(self).run(0, command).splitlines()
        return [line.removeprefix("approved ").removeprefix("reference_images/") for line in lines if line.startswith("approved ")]


class PageCase(unittest.TestCase):
    def open(self, page: Path, fragment: str = "", size: tuple[int, int] = (1280, 720)) -> Browser:
        """Opens a page with nothing remembered from another test."""
        self.browser = shared_browser()
        self.browser.resize(*size)
        self.browser.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
        self.browser.call("browsingContext.navigate", context=self.browser.tab, url="about:blank", wait="complete")
        self.browser.open(page, fragment)
        return self.browser

    def each(self, selector: str, expression: str = "found.textContent") -> Any:
        """Evaluates an expression for each element that matches and is displayed."""
        return self.browser.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            f".filter(found => found.checkVisibility()).map(found => {expression})"
        )

    def text(self, selector: str) -> str:
        return "|".join(self.each(selector))

    def color_at(self, across: float, down: float, selector: str = "#canvas") -> list[int]:
        read = f"found.getContext('2d').getImageData(found.width * {across}, found.height * {down}, 1, 1)"
        return list(self.each(selector, f"[...{read}.data.slice(0, 3)]")[0])

    def clipboard(self) -> str:
        self.browser.evaluate(
            "document.body.appendChild(Object.assign(document.createElement('textarea'), {id: 'pasted'})).focus()"
        )
        self.browser.keys("{Control+v}")
        return str(self.browser.evaluate("(box => (box.remove(), box.value))(document.getElementById('pasted'))"))
