"""Results that travel, and pages that are too large to travel alone."""

import functools
import shutil
from pathlib import Path

from page_case import PageCase, Project

NOISE = "fract(sin(vec3(1, 2, 3) + gl_FragCoord.x * 1.7 + gl_FragCoord.y * 0.31 + u_time) * 43758.5)"


@functools.cache
def large() -> Project:
    """Three frames of noise fill the page, so the two small scenes lie beside it."""
    project = Project()
    project.scene("a_noise", f"{NOISE}, 1", "frames: [0, 1, 2]", "size: 1280x1280")
    project.scene("b", ".2, .4, .6, 1")
    project.scene("c", "1")
    assert "cannot be sent alone: keep report-data/ beside it, which has 2 of" in project.run(1, "goldframe test")
    return project


class Folders(PageCase):
    def test_a_folder_that_was_zipped_and_moved_shows_and_accepts_everything(self) -> None:
        elsewhere = Project()
        archive = shutil.make_archive(str(elsewhere.root / "artifact"), "zip", large().page.parent)
        shutil.unpack_archive(archive, elsewhere.root / "my results #1")
        browser = self.open(elsewhere.root / "my results #1" / "index.html", "#b")
        browser.keys("{Right}")
        self.assertEqual(self.text("#incomplete, #readout span"), "(17, 8)|actual 51 102 153 255")
        command = self.text("#accept-picture code") + " --from 'my results #1'"
        self.assertEqual(elsewhere.approved_by(command), ["b/00000.png"])

    def test_a_large_page_that_was_copied_alone_says_so_and_accepts_nothing_unseen(self) -> None:
        alone = Project().root / "index.html"
        shutil.copy(large().page, alone)
        browser = self.open(alone, "#c")
        self.assertIn("lacks 2 of its 5 pictures", self.text("#incomplete"))
        self.assertIn("is not beside this page", self.text("#refusal"))
        self.assertEqual(self.each("#viewer, #accept code, #mark"), [])
        self.assertRegex(self.text("#accept-all code"), r"^goldframe approve a_noise --reviewed \w+$")
        browser.keys("/b{Enter}o")
        self.assertEqual(self.text(".strip, .card input, .command code"), "Not in this copy of the report")

    def test_pictures_of_another_run_are_not_shown(self) -> None:
        project = Project(large())
        project.run(0, "cd goldframe-results/report-data && cp 3.js 4.js")
        self.open(project.page, "#c")
        self.assertIn("from another run", self.text("#refusal"))
        self.assertEqual(self.each("#viewer, #accept code"), [])

    def test_results_of_release_0_1_are_merged_and_shown(self) -> None:
        project = Project()
        shutil.copytree(Path(__file__).parents[1] / "harness" / "release_0_1", project.root, dirs_exist_ok=True)
        project.run(1, "goldframe merge shard-1 shard-2")
        self.open(project.page)
        self.assertEqual(len(self.each(".strip canvas")), 4 * 3)
        self.assertEqual(len(project.approved_by(self.text("#accept-all code"))), 4)
