"""Saves the docs' pictures of a report: screenshots.py PAGE FOLDER."""

import sys
from pathlib import Path

from browser import Browser


def main(page: Path, folder: Path) -> None:
    with Browser("chromium", dark=True) as browser:
        browser.resize(1280, 720)
        browser.open(page)
        for card in (4, 5):
            browser.click(f".card:nth-child({card}) input")
        browser.screenshot(folder / "report_overview.png")
        browser.click("#clear-marks")
        browser.keys("n")
        browser.hover(browser.place("#canvas", 0.3, 0.7))
        browser.screenshot(folder / "report.png")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
