"""The views of one pair of pictures, by keys, mouse and touch."""

from urllib.parse import quote

from browser import Point
from page_case import AWKWARD, BROWSER, PageCase
from projects import mixed

RED, BLUE = [255, 0, 0], [0, 0, 255]
COLDEST, HOTTEST = [59, 91, 219], [255, 244, 140]
PHONE = (390, 700)


def stroke(start: Point, right: float, down: float) -> list[Point]:
    return [(start[0] + right * step / 4, start[1] + down * step / 4) for step in range(5)]


class Views(PageCase):
    def test_each_view_shows_the_two_pictures(self) -> None:
        browser = self.open(mixed().page, "#shift")
        self.assertEqual([self.color_at(0.25, 0.5), self.color_at(0.75, 0.5)], [RED, BLUE])
        browser.click("[data-mode=slider]")
        self.assertEqual([self.color_at(0.45, 0.5), self.color_at(0.55, 0.5)], [RED, BLUE])
        browser.press("mouse", stroke(browser.place("#canvas"), 100, 0))
        self.assertEqual(self.color_at(0.55, 0.5), RED)
        browser.keys("3")
        first = self.color_at(0.4, 0.4)
        while (second := self.color_at(0.4, 0.4)) == first:
            self.assertLess(browser.evaluate("performance.now()"), 20000)
        self.assertEqual(sorted([first, second]), [BLUE, RED])
        browser.keys("4")
        self.assertEqual(self.color_at(0.4, 0.4), HOTTEST)

    def test_values_are_exact_even_where_a_canvas_would_round_them(self) -> None:
        browser = self.open(mixed().page, f"#{quote(AWKWARD)}")
        browser.keys("w")
        self.assertEqual(
            self.text("#readout span"), "(5, 3)|golden 51 102 153 3|actual 255 102 153 255|change +204 0 0 +252"
        )
        browser.keys("{Right}")
        self.assertEqual(self.text("#readout span"), "(6, 3)|golden 51 102 153 3|actual 51 102 153 3|change 0 0 0 0")

    def test_a_change_of_one_level_is_cold_and_has_a_legend(self) -> None:
        self.open(mixed().page, "#faint").keys("4")
        self.assertEqual(self.color_at(0.5, 0.5), COLDEST)
        self.assertEqual(self.text("#legend span"), "1||255 levels; the largest here is 1")

    def test_pictures_of_two_sizes_are_hot_only_where_they_differ(self) -> None:
        browser = self.open(mixed().page, "#grown")
        browser.keys("4")
        self.assertEqual([self.color_at(0.3, 0.5), self.color_at(0.7, 0.5)], [[18, 18, 18], HOTTEST])
        browser.hover(browser.place("#canvas", 0.7, 0.5))
        self.assertEqual(self.each("#readout span")[1:], ["actual 0 255 0 255"])


class Touch(PageCase):
    def zoom(self) -> int:
        return int(self.text("#zoom-fit").removesuffix("%"))

    def test_a_tap_gives_the_pixel_a_pinch_zooms_and_a_swipe_then_moves_the_picture(self) -> None:
        browser = self.open(mixed().page, "#shift", PHONE)
        x, y = browser.place("#canvas", 0.51, 0.28)
        browser.press("touch", [(x, y)])
        place, *values = self.each("#readout span")
        self.assertEqual(values, ["golden 255 0 0 255", "actual 0 0 255 255", "change -255 0 +255 0"])
        self.assertRegex(place, r"^\(16, ")

        fitting = self.zoom()
        browser.press("touch", stroke((x - 40, y), -40, 0), stroke((x + 40, y), 40, 0))
        self.assertAlmostEqual(self.zoom(), 2 * fitting, delta=2)
        browser.press("touch", stroke((x, y), -5 * self.zoom() / 100, 0))
        browser.press("touch", [(x, y)])
        self.assertRegex(self.text("#readout"), r"^\(21, ")

    def test_a_swipe_over_pictures_that_fit_scrolls_the_page(self) -> None:
        browser = self.open(mixed().page, "#shift", PHONE)
        self.assertEqual(self.each("#canvas", "getComputedStyle(found).touchAction"), ["pan-y"])
        if BROWSER == "chromium":  # Firefox gives emulated touches to the page alone, and never scrolls
            start = browser.place("#canvas")
            before = browser.evaluate("scrollY")
            browser.press("touch", stroke(start, 0, 160))
            self.assertLess(browser.evaluate("scrollY"), before - 50)
