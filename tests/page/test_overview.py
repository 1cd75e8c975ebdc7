"""Reviewing many failures: the overview, the causes, marks and the commands that accept."""

import json

from page_case import AWKWARD, PageCase, Project
from projects import mixed, sixty_failures


class Overview(PageCase):
    def test_the_largest_change_comes_first_with_its_thumbnails_and_size(self) -> None:
        browser = self.open(sixty_failures().page)
        self.assertEqual(self.each(".card .path")[:4], ["s40", "s40", "other", "s00"])
        self.assertEqual(self.each("#scenes li")[:3], ["s40", "other", "s00"])
        sizes = [f"RMS {levels} levels, 100% of pixels" for levels in ("155", "155", "51", "4.0")]
        self.assertEqual(self.each(".card .size")[:4], sizes)
        golden, actual = (self.color_at(0.5, 0.5, f".strip :nth-child({n}) canvas") for n in (1, 2))
        self.assertEqual((golden, actual), ([100] * 3, [255] * 3))
        browser.click(".card:nth-child(2) a")
        self.assertEqual(self.text("#name, #checks [aria-pressed=true]"), "s40|frame 5")
        browser.click("#next")
        self.assertEqual(self.text("#name"), "other")
        browser.evaluate("new Promise(done => { addEventListener('hashchange', done); history.back(); })")
        self.assertEqual(self.text("#gallery-title"), "121 pictures, largest change first")
        browser.place("#more-cards")
        browser.settle()
        self.assertEqual(len(self.each(".card")), 121)

    def test_a_cause_names_its_files_and_shows_its_scenes(self) -> None:
        browser = self.open(sixty_failures().page)
        causes = ["60 scenes scenes/lib/flat.frag, scenes/lib/tone.glsl", "1 scene scenes/other.yaml"]
        self.assertEqual(self.each("#causes button"), causes)
        browser.click("#causes button:nth-child(2)")
        self.assertEqual(self.text("#scenes li, .card .path"), "other|other")
        browser.click("#clear-cause")
        self.assertEqual(len(self.each("#scenes li")), 62)

    def test_failures_without_a_picture_are_in_the_overview(self) -> None:
        self.open(mixed().page)
        self.assertEqual(self.each("#problems a"), ["broken", "probed"])


class Accepting(PageCase):
    def test_one_command_accepts_the_marked_pictures_alone(self) -> None:
        browser = self.open(sixty_failures().page)
        for card in (2, 4, 5):
            browser.click(f".card:nth-child({card}) input")
        browser.click("#accept-marked button")
        self.assertEqual(
            sixty_failures().approved_by(self.clipboard()), ["s00/00000.png", "s00/00005.png", "s40/00005.png"]
        )

    def test_shift_marks_a_range(self) -> None:
        browser = self.open(sixty_failures().page)
        browser.click(".card:nth-child(2) input")
        with browser.holding("Shift"):
            browser.click(".card:nth-child(5) input")
        self.assertEqual(self.each(".card input", "found.checked")[:6], [False, True, True, True, True, False])

    def test_all_but_one_of_many_are_accepted_and_only_as_they_were_reviewed(self) -> None:
        project = Project(sixty_failures())
        browser = self.open(project.page)
        browser.click("#mark-shown")
        browser.keys("nxm")
        command = self.clipboard()
        approved = project.approved_by(command)
        self.assertEqual(len(approved), 120)
        self.assertNotIn("s40/00000.png", approved)

        project.scene("other", ".3, 0, 0, 1")
        project.run(1, "goldframe test")
        self.assertIn("not the pictures that the report showed", project.run(2, command))
        browser.reload()
        self.assertEqual(self.text("#accept-marked span"), "Accept 119 marked")

    def test_accept_all_leaves_out_what_a_filter_hides(self) -> None:
        browser = self.open(sixty_failures().page)
        self.assertIn(" --all ", self.text("#accept-all code"))
        browser.keys("/s59{Enter}")
        self.assertEqual(self.text("#accept-all span"), "Accept 2 pictures shown")
        self.assertEqual(sixty_failures().approved_by(self.text("#accept-all code")), ["s59/00000.png", "s59/00005.png"])

    def test_a_missing_golden_counts_and_filters_beside_a_failure(self) -> None:
        browser = self.open(mixed().page)
        self.assertEqual(self.text("#outcomes .missing"), "3 missing")
        self.assertIn("(1 also missing a golden)", self.text("#summary"))
        browser.click("#outcomes .missing")
        browser.keys("/half{Enter}j")
        self.assertEqual(self.text("#scenes li, #checks [aria-pressed=true]"), "half_new|frame 5")
        self.assertEqual(mixed().approved_by(self.text("#accept-all code")), ["half_new/00005.png"])

    def test_c_copies_the_picture_and_s_the_scene_and_copied_resets(self) -> None:
        browser = self.open(mixed().page, "#shift")
        browser.keys("lc")
        self.assertEqual(self.text("#accept-picture button"), "Copied")
        self.assertEqual(mixed().approved_by(self.clipboard()), ["shift/00005.png"])
        browser.keys("hs")
        self.assertEqual(self.text("#accept-picture button"), "Copy")
        self.assertEqual(mixed().approved_by(self.clipboard()), ["shift/00000.png", "shift/00005.png"])
        browser.evaluate("new Promise(done => setTimeout(done, 1500))")
        self.assertEqual(self.text("#accept-scene button"), "Copy")

    def test_a_failed_probe_says_why_nothing_can_be_accepted_and_leaves_no_old_command(self) -> None:
        browser = self.open(mixed().page, "#shift")
        browser.keys("c/probed{Enter}")
        self.assertIn("no golden can fix (probe at frame 0)", self.text("#refusal"))
        browser.keys("xc")
        self.assertEqual(self.each(".command code"), [])
        self.assertEqual(self.clipboard(), "")

    def test_an_awkward_name_stays_text_in_the_page_and_in_the_shell(self) -> None:
        browser = self.open(mixed().page, "#broken")
        self.assertIn("</script><!--", self.text("#diagnostics"))
        browser.keys("/onerror{Enter}x")
        self.assertEqual(self.text("#name"), AWKWARD)
        for command in self.each(".command code"):
            self.assertEqual(mixed().approved_by(command), [f"{AWKWARD}/00000.png"])
        self.assertEqual(len(self.each(".command code")), 3)


class Diagnostics(PageCase):
    def test_a_check_that_blames_a_shader_is_shown_as_a_compiler_would(self) -> None:
        project = Project()
        project.scene("a", "1")
        project.run(0, "goldframe test --update --out shard")
        results = json.loads((project.root / "shard" / "results.json").read_text())
        place = {"path": "a.frag", "line": 3, "column": 5, "caret": 4, "excerpt": "x = pow(-1., y);", "hint": "use abs()"}
        results["scenes"][0]["checks"] = [{"kind": "undefined", "outcome": "failed", "frame": 2, "message": "oops"} | place]
        project.write("shard/results.json", json.dumps(results))
        printed = project.run(1, "GITHUB_ACTIONS=true goldframe merge shard")
        lines = ["a.frag:3:5: error: oops", "  | x = pow(-1., y);", "  |     ^", "hint: use abs()"]
        self.assertIn("- frame 2: " + "\n          ".join(lines), printed)
        self.assertIn("::error file=a.frag,line=3,col=5,", printed)
        self.open(project.page)
        self.assertEqual(self.text("#check-diagnostic").splitlines(), lines)
