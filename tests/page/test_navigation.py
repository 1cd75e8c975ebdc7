"""Finding one's way: the filter, the list, addresses, reloading, and narrow windows."""

from page_case import PageCase
from projects import DEEP, mixed

# What sticks out of the window, or holds more than its width shows.
CUT_OFF = (
    "found.getBoundingClientRect().right > document.documentElement.clientWidth + 1"
    " || (found.clientWidth && found.scrollWidth > found.clientWidth + 1) ? found.outerHTML.slice(0, 80) : null"
)


class Navigation(PageCase):
    def test_escape_empties_the_box_and_brings_the_list_back(self) -> None:
        browser = self.open(mixed().page)
        everything = self.each("#scenes li")
        browser.keys("/SHI")
        self.assertEqual(self.each("#scenes li"), ["shift"])
        browser.keys("{Escape}")
        self.assertEqual(self.each("#filter", "found.value"), [""])
        self.assertEqual(self.each("#scenes li"), everything)

    def test_failed_checks_come_first_and_are_counted(self) -> None:
        self.open(mixed().page, "#late")
        self.assertEqual(self.text("#check-counts"), "30 checks: 10 failed, 20 passed")
        self.assertEqual(self.each("#checks button")[:10], [f"frame {frame}" for frame in range(20, 30)])

    def test_a_typed_address_opens_its_scene_or_picture(self) -> None:
        browser = self.open(mixed().page, "#water/deep é")
        self.assertEqual(self.text("#name"), "water/deep é")
        browser.open(mixed().page, "#shift%2F00005.png")
        self.assertEqual(self.text("#name, #checks [aria-pressed=true]"), "shift|frame 5")
        browser.open(mixed().page, "#100%")
        self.assertEqual(self.text("#name, #unknown-address"), "This report has nothing named '100%'.")

    def test_tab_reaches_the_list_and_arrows_move_in_it(self) -> None:
        browser = self.open(mixed().page)
        browser.keys("/" + "{Tab}" * (len(self.each("nav button")) + 1))
        self.assertEqual(browser.evaluate("document.activeElement.id"), "scenes")
        browser.keys("{Down}{Down}{Down}{Up}")
        self.assertEqual(self.text("#name"), self.each("#scenes li")[1])

    def test_another_check_keeps_the_zoom_and_a_reload_keeps_everything(self) -> None:
        browser = self.open(mixed().page)
        browser.click("#outcomes .failed")
        browser.keys("/shi{Enter}j")
        browser.keys("4w-l")
        browser.keys("x")
        chosen = "[aria-pressed=true], #scenes li, #zoom-fit, #accept-marked span"
        expected = "8 failed|shift|frame 5|Heat map|3200%|Accept 1 marked"
        self.assertEqual(self.text(chosen), expected)
        browser.reload()
        self.assertEqual(self.text(chosen), expected)
        self.assertEqual(self.each("#filter", "found.value"), ["shi"])

    def test_nothing_is_cut_off_at_any_width_not_even_long_names(self) -> None:
        for width in (1280, 390, 320):
            browser = self.open(mixed().page, size=(width, 700))
            browser.click("#mark-shown")
            for name in ("", "broken", DEEP + "two", "shift"):
                browser.open(mixed().page, f"#{name}")
                browser.keys("4")
                with self.subTest(width=width, name=name):
                    self.assertEqual(list(filter(None, self.each("body *:not(input)", CUT_OFF))), [])

    def test_pictures_stack_on_a_phone(self) -> None:
        self.open(mixed().page, "#shift", (390, 700))
        self.assertEqual([self.color_at(0.5, 0.28), self.color_at(0.5, 0.78)], [[255, 0, 0], [0, 0, 255]])
