/* The library's promises, as a program that links it sees them. */
#include "base/file.h"
#include "build.h"
#include "support/apng.h"
#include "support/bitmap.h"
#include "support/picture.h"

#include <string.h>

#define GOLDEN "reference_images/a.png"

/* Approves a blue of 7. */
static void make_golden(void)
{
    build_program("calls");
    test_expect(2, "./calls 7");
    ck_assert(!gf_file_exists(GOLDEN));
    test_expect(0, "goldframe approve --all --goldens reference_images");
    ASSERT_PIXEL(test_picture(GOLDEN), 3, 2, 30, 40, 7, 0);
}

TEST(any_layout_compares_and_mistakes_are_returned_in_silence)
{
    make_golden();
    const test_result run = test_expect(0, "./calls uses");
    ck_assert_str_eq(run.out, "");
    ck_assert_str_eq(run.err, "");
    ASSERT_CONTAINS(test_expect(2, "goldframe merge goldframe-results").err,
                    "the frame has no pixels");
}

TEST(a_pass_takes_the_place_of_a_failure_and_of_its_report)
{
    make_golden();
    test_expect(1, "./calls 90");
    test_expect(1, "goldframe merge goldframe-results --junit junit.xml");
    ASSERT_CONTAINS(test_read("junit.xml"), "<failure");
    test_expect(0, "cd goldframe-results && ls index.html diff/a.png");
    test_expect(0, "./calls 7");
    ck_assert_str_eq(test_run("find goldframe-results -type f -size +0").out,
                     "goldframe-results/entries/a.png.json\n");
    test_expect(0, "goldframe merge goldframe-results --out elsewhere");
}

TEST(a_file_of_the_user_in_the_results_is_kept)
{
    make_golden();
    test_expect(0, "cp " GOLDEN " goldframe-results/actual/a.png");
    test_expect(3, "./calls 90");
    test_expect(0, "cmp " GOLDEN " goldframe-results/actual/a.png");
}

TEST(the_note_of_a_golden_cannot_speak_for_other_pixels)
{
    make_golden();
    /* An editor that keeps text chunks: 33 bytes of header, and 61 of note. */
    const gf_image other = test_bitmap(21, 12, 0x102030FF);
    test_bitmap_save("other.png", &other);
    test_expect(
        0, "cp " GOLDEN
           " old.png && { head -c 94 old.png; tail -c +34 other.png; } >" GOLDEN
           " && grep -q goldframe-digest " GOLDEN);
    test_expect(1, "./calls 7");
    test_expect(3, "head -c -30 old.png >" GOLDEN " && ./calls 7");
}

TEST(threads_and_processes_add_to_one_folder_at_once)
{
    build_program("calls");
    test_expect(
        0, "echo p/1 p/2 p/3 p/4 p/5 p/6 | xargs -n 2 -P 3 ./calls threads");
    ASSERT_CONTAINS(test_read("goldframe-results/results.json"),
                    "\"missing\": 25");
    ASSERT_CONTAINS(test_read("goldframe-results/index.html"), "6/3.png");
    test_expect(0, "goldframe approve --all --goldens reference_images");
    ASSERT_PIXEL(test_picture("reference_images/p/5/2.png"), 1, 1, 10, 20, 2,
                 0);
}

TEST(each_allocation_may_fail)
{
    make_golden();
    test_bitmap_save("reference_images/b.png", test_picture(GOLDEN));
    /* This sends it through libpng, and changes no pixel. */
    test_png_add_chunk("reference_images/b.png", "PLTE", "\0\0\0", 3);
    build_program("starve");
    const test_result run = test_expect(
        0, "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 ./starve");
    ck_assert_str_eq(run.err, "");
    test_expect(
        0, "goldframe approve --all --goldens reference_images && ./calls 90");
}
