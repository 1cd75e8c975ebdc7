/* The results folder that `diff` writes for two folders. */
#include "support/apng.h"
#include "support/bitmap.h"
#include "support/picture.h"

#include <string.h>

#define APPROVE "goldframe approve --from out --goldens old "

static void save(const char *path, int patch_top)
{
    const gf_image image = test_bitmap(20, 20, 0x808080FF);
    test_bitmap_fill(&image, 2, patch_top, 4, 4, 0xFF00FFFF);
    test_bitmap_save(path, &image);
}

TEST(changes_are_reported_and_approved_as_copies_of_the_new_files)
{
    save("old/same.png", 0);
    save("new/same.png", 0);
    save("old/ui/a b.png", 0);
    save("new/ui/a b.png", 8);
    test_png_add_chunk("new/ui/a b.png", "cICP", "\x0C\x0D\0\1", 4);
    save("new/actual/added.jpg", 0);
    save("old/gone.png", 0);
    const char *out =
        test_expect(1, "goldframe diff old new --out out --junit junit.xml")
            .out;
    ASSERT_CONTAINS(out, "out/index.html");
    ASSERT_CONTAINS(test_read("out/index.html"), "a b.png");
    ck_assert_str_eq(
        test_expect(
            0, "grep -c '<testcase' junit.xml; grep -c '<failure' junit.xml")
            .out,
        "4\n3\n");
    const char *command = strstr(out, "goldframe approve");
    ck_assert(command);
    test_expect(0, "%.*s", (int)strcspn(command, "\n"), command);
    ck_assert_str_eq(test_run("diff -rq old new").out,
                     "Only in old: gone.png\n");
    test_expect(0, "rm old/gone.png && goldframe diff old new --out out");
    ck_assert_str_eq(test_run("find out -type f | sort").out,
                     "out/index.html\nout/results.json\n");
}

TEST(the_failing_frame_of_an_animation_is_shown_and_all_are_approved)
{
    test_apng_frame frames[] = {{0, 0, 20, 20, 0x808080FF, .delay = {1, 30}},
                                {2, 2, 4, 4, 0xFF0000FF, .delay = {1, 30}}};
    test_expect(0, "mkdir old new");
    test_apng("old/a.png", (test_apng_desc){frames, 2, 0, false});
    frames[1].color = 0x0000FFFF;
    test_apng("new/a.png", (test_apng_desc){frames, 2, 0, false});
    test_expect(1, "goldframe diff old new --flip --out out");
    ASSERT_CONTAINS(test_expect(2, APPROVE "--all").err, "only a still PNG");
    test_expect(1, "goldframe diff old new --out part");
    test_expect(1, "goldframe merge part --out out");
    ASSERT_PIXEL(test_picture("out/actual/a.png"), 3, 3, 0, 0, 255, 0);
    test_expect(0, APPROVE "a && cmp old/a.png new/a.png");
}

TEST(a_flipped_picture_is_approved_the_right_way_up)
{
    save("old/a.png", 8);
    save("new/a.png", 0);
    test_expect(1, "goldframe diff old new --flip --out out");
    test_expect(0, APPROVE "--all && goldframe diff old new --flip");
    ASSERT_PIXEL(test_picture("old/a.png"), 3, 19, 255, 0, 255, 0);
}

TEST(approve_keeps_a_golden_that_changed_and_files_that_are_no_pictures)
{
    save("old/a.png", 0);
    save("new/a.png", 8);
    save("new/Makefile", 8);
    test_expect(1, "goldframe diff old new --out out");
    ASSERT_CONTAINS(test_expect(2, APPROVE "Makefile").err,
                    "not named as an image");
    save("old/a.png", 12);
    ASSERT_CONTAINS(test_expect(2, APPROVE "a.png").err, "has changed");
    ASSERT_CONTAINS(test_expect(2, "echo >>out/originals/a.png.bin; " APPROVE
                                   "a.png --force")
                        .err,
                    "not the picture");
}

TEST(results_replace_no_input_and_no_file_of_the_user)
{
    save("out/expected/a.png", 0);
    save("out/actual/a.png", 8);
    save("old/a.png", 0);
    save("new/a.png", 8);
    test_write("page/index.html", "mine");
    const char *const sums = "cksum out/*/a.png old/* new/* page/*";
    const char *before = test_run("%s", sums).out;
    test_expect(2, "goldframe diff out/expected out/actual --out out");
    test_expect(2, "goldframe diff old new --out page");
    test_expect(2, "goldframe diff old new --out new/../old");
    test_expect(2, "goldframe diff old new --junit new/a.png");
    test_expect(2, "goldframe diff old new --out out");
    ck_assert_str_eq(test_run("%s", sums).out, before);
}

TEST(whole_runs_merge_unless_they_share_a_name)
{
    save("one/a.png", 0);
    save("two/b.png", 0);
    test_expect(0,
                "goldframe diff one one -o r1 && goldframe diff two two -o r2");
    ASSERT_CONTAINS(test_expect(0, "goldframe merge r1 r2").out, "2 passed");
    ASSERT_CONTAINS(test_expect(2, "goldframe merge r1 r2 r1").err,
                    "both have a result for 'a.png'");
}

TEST(a_link_that_leads_nowhere_may_have_led_to_pictures)
{
    save("old/a.png", 0);
    save("new/a.png", 0);
    ASSERT_CONTAINS(
        test_expect(2, "ln -s ../gone old/ui && goldframe diff old new").err,
        "'old/ui' is a link that leads nowhere");
}

TEST_LOOP(a_run_that_cannot_compare_leaves_no_report_of_a_pass, 3)
{
    static const char *const mishaps[] = {"rm -r new", "rm old/* new/*",
                                          "ln -s gone new/ui"};
    const char *const diff = "goldframe diff old new --out out --junit j.xml";
    save("old/a.png", 0);
    save("new/a.png", 0);
    test_expect(0, "%s", diff);
    test_expect(2, "%s; %s", mishaps[_i], diff);
    ASSERT_CONTAINS(test_read("j.xml"), "<error");
    test_expect(2, "goldframe merge out");
}

TEST(no_picture_of_differences_lands_among_the_compared_ones)
{
    save("old/old/a.png", 0);
    save("new/old/a.png", 8);
    ASSERT_CONTAINS(test_expect(2, "goldframe diff old new --out .").err,
                    "being compared");
    test_expect(0, "test ! -e old/a.png");
}
