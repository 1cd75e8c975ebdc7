"""The report of `diff --out`, whose pictures no scene drew."""

import functools

from page_case import PageCase, Project
from PIL import Image

COLDEST = [59, 91, 219]


@functools.cache
def folders() -> Project:
    project = Project()
    for folder, step in (("old", 0), ("new", 1)):
        path = project.root / folder
        (path / "ui").mkdir(parents=True)
        Image.new("I;16", (32, 16), 40000 + step).save(path / "depth.png")
        Image.new("RGB", (32, 16), (10 + 50 * step, 20, 30)).quantize().save(path / "ui" / "main menu.png")
        Image.new("L", (32, 16), 100 * step).save(path / "photo.jpg")
        Image.new("RGB", (32, 16)).save(path / "same.png")
        Image.new("RGB", (32, 16), "lime").save(path / f"{folder}.png")
    project.run(1, "goldframe diff old new --metric exact --out goldframe-results")
    return project


class Diff(PageCase):
    def test_files_of_any_name_and_format_are_ranked_marked_and_accepted(self) -> None:
        browser = self.open(folders().page)
        self.assertRegex(self.text("#summary"), "^6 pictures: ")
        self.assertEqual(self.each(".card a", "found.lastChild.textContent.trim()")[:3], ["photo.jpg", "ui/main menu.png", "depth.png"])
        browser.keys("nxnxm")
        self.assertEqual(folders().approved_by(self.clipboard()), ["old/photo.jpg", "old/ui/main menu.png"])
        self.assertEqual(self.each("#checks"), [])

    def test_sixteen_bit_files_show_their_true_values(self) -> None:
        browser = self.open(folders().page, "#depth.png")
        browser.keys("4")
        self.assertEqual(self.color_at(0.5, 0.5), COLDEST)
        self.assertEqual(self.text("#legend-top"), "65535 levels; the largest here is 1")
        browser.keys("{Right}")
        values = ["golden (16-bit) 40000 40000 40000 65535", "actual (16-bit) 40001 40001 40001 65535"]
        self.assertEqual(self.each("#readout span")[1:], [*values, "change +1 +1 +1 0"])

    def test_a_golden_that_has_no_new_picture_is_shown_and_has_no_command(self) -> None:
        self.open(folders().page, "#old.png").keys("{Right}")
        self.assertEqual(self.each("#readout span")[1:], ["golden 0 255 0 255"])
        self.assertEqual(self.each("#accept code, #mark"), [])
