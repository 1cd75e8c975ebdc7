"""How long the HTML report of many failures takes to open, and to answer."""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bench_suite import KINDS, fail_all, write_suite
from measure import ROOT, RUNS, duration, row, table

sys.path.append(str(ROOT / "tools" / "report"))
from browser import PROGRAMS, Browser  # noqa: E402

SUITES = [(1000, "64x36", "2 s"), (1000, "320x180", "2 s"), (5, "1920x1080", "")]


def write_failures(project: Path, scenes: int, size: str) -> None:
    """Writes goldens for one scene of each kind, and copies those, since compact PNG files take long to make."""
    write_suite(project, len(KINDS), len(KINDS), size)
    for index in range(len(KINDS), scenes):
        original, copy = f"{index % len(KINDS):04d}", f"{index:04d}"
        shutil.copy(project / "scenes" / f"{original}.yaml", project / "scenes" / f"{copy}.yaml")
        shutil.copytree(project / "reference_images" / original, project / "reference_images" / copy)
    fail_all(project)


def opening_seconds(browser: Browser, page: Path) -> float:
    """From the start of navigation until every thumbnail in sight is drawn."""
    browser.call("browsingContext.navigate", context=browser.tab, url="about:blank", wait="complete")
    browser.open(page)
    milliseconds, thumbnails = browser.evaluate("[performance.now(), document.querySelectorAll('.strip canvas').length]")
    if not thumbnails:
        raise SystemExit(f"{page} shows no thumbnails")
    return float(milliseconds) / 1000


def marking_seconds(browser: Browser) -> float:
    start = time.perf_counter()
    browser.click("#mark-shown")
    return time.perf_counter() - start


def main() -> None:
    headings = "Page", "Browser", "Opens in", "Goal", "Marks all in"
    table("Reports in which every scene fails at three frames", "Scenes", *headings)
    for scenes, size, goal in SUITES:
        with tempfile.TemporaryDirectory() as work:
            project = Path(work)
            write_failures(project, scenes, size)
            page = project / "goldframe-results" / "index.html"
            for name in PROGRAMS:
                with Browser(name) as browser:
                    browser.resize(1280, 720)
                    opening = statistics.median(opening_seconds(browser, page) for _ in range(RUNS))
                    marking = marking_seconds(browser)
                cells = duration(opening), goal, duration(marking)
                row(f"{scenes} of {size}", f"{page.stat().st_size / 1e6:.1f} MB", name.title(), *cells)


if __name__ == "__main__":
    main()
