#include "support/bitmap.h"
#include "support/picture.h"

static void save(const char *path, int width, int patch_side)
{
    const gf_image image = test_bitmap(width, 100, 0x808080FF);
    test_bitmap_fill(&image, 10, 20, patch_side, patch_side, 0xFF00FFFF);
    test_bitmap_save(path, &image);
}

static void save_pair(void)
{
    save("a.png", 50, 0);
    save("b.png", 50, 4);
}

TEST(the_status_and_the_json_give_the_verdict)
{
    save_pair();
    ASSERT_CONTAINS(test_expect(0, "goldframe diff a.png a.png --json").out,
                    "{\"match\": true, \"metric\": \"drift\", \"score\": 0,");
    ASSERT_CONTAINS(test_expect(1, "goldframe diff a.png b.png --json").out,
                    "{\"match\": false, \"metric\": \"drift\", \"score\": 16,");
    ASSERT_CONTAINS(
        test_expect(1, "goldframe diff a.png b.png --metric exact").out,
        "a threshold of 128, or with 16 allowed pixels");
    test_expect(0, "goldframe diff a.png b.png --metric exact --threshold 128");
    test_expect(0, "goldframe diff a.png b.png --allowed-pixels 16");
    test_expect(
        0, "goldframe diff a.png b.png --ignore 10,20,4,2 --ignore 0,22,50,2");
}

TEST(the_picture_shows_wrong_pixels_in_red_on_grey)
{
    save_pair();
    test_expect(1, "goldframe diff a.png b.png -o new/diff.png");
    const gf_image *marks = test_picture("new/diff.png");
    ASSERT_PIXEL(marks, 11, 21, 255, 30, 30, 0);
    ASSERT_PIXEL(marks, 9, 21, 48, 48, 48, 0);
}

TEST(a_change_of_size_is_a_verdict_and_damage_outranks_it)
{
    save_pair();
    save("wide.png", 51, 0);
    ck_assert_str_eq(
        test_expect(1, "goldframe diff a.png wide.png -o diff.png").out,
        "DIFFERENT: the size is 51x100, not 50x100\n");
    ck_assert_int_eq(test_picture("diff.png")->width, 51);
    test_expect(0, "head -c -15 wide.png >cut.png");
    ASSERT_CONTAINS(test_expect(2, "goldframe diff a.png cut.png").err,
                    "'cut.png' is truncated");
    ASSERT_CONTAINS(test_expect(2, "goldframe diff wide.png cut.png").err,
                    "'cut.png' is truncated");
}

TEST(a_job_that_cannot_be_done_says_why)
{
    static const char *const cases[][2] = {
        {"a.png", "two images"},
        {"a.png none.png", "'none.png'"},
        {"a.png pipe.png", "a pipe"},
        {"lfs.png a.png", "Git LFS"},
        {"a.png empty", "which is a file"},
        {"empty empty", "nothing to compare"},
        {"a.png b.png -o ./a.png", "would overwrite"},
        {"a.png b.png -o diff.jpg", "should end in .png"},
        {"a.png b.png -o a.png/diff.png", "cannot create"},
        {"a.png b.png --ignore 1,2,3", "X,Y,W,H"},
        {"a.png b.png --ignore 0,0,50,100", "nothing is left"},
        {"a.png b.png --metric pixelmatch --threshold 5", "from 0 to 1"},
        {"a.png b.png --metric flip --allowed-pixels 5", "scores a mean"},
    };
    save_pair();
    test_write("lfs.png", "version https://git-lfs.github.com/spec/v1\n");
    test_expect(0, "mkdir empty && mkfifo pipe.png");
    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const test_result result =
            test_expect(2, "goldframe diff %s", cases[i][0]);
        ASSERT_CONTAINS(result.err, cases[i][1]);
        ck_assert_str_eq(result.out, "");
    }
}

TEST(folders_are_paired_by_name)
{
    save("old/deep/1.png", 50, 0);
    save("new/deep/1.png", 50, 0);
    ck_assert_str_eq(test_expect(0, "goldframe diff old/ new").out,
                     "1 of 1 match\n");
    save("old/gone.png", 50, 0);
    ASSERT_CONTAINS(test_expect(1, "goldframe diff old new").out,
                    "MISSING gone.png");
    ASSERT_CONTAINS(test_expect(1, "goldframe diff new old").out,
                    "UNEXPECTED gone.png");

    save("old/2\n\xFF.png", 50, 0);
    save("new/2\n\xFF.png", 50, 4);
    test_write("new/notes.txt", "");
    const char *out = test_expect(1, "goldframe diff old new -o marks").out;
    ASSERT_CONTAINS(out, "\uFFFD.png: 16 pixels");
    ASSERT_CONTAINS(out,
                    "1 of 3 match, 1 different, 1 missing; files left out");
    ck_assert_str_eq(test_run("ls marks").out, "2\n\xFF.png\n");
    ASSERT_CONTAINS(test_expect(1, "goldframe diff old new --json").out,
                    "\"score\": 16, \"files\": [{\"name\": \"2\\n\uFFFD.png\", "
                    "\"status\": \"different\"");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe diff old new -o old/deep/marks").err,
        "within a folder");

    test_write("new/gone.png", "not an image");
    ASSERT_CONTAINS(test_expect(2, "goldframe diff old new").out,
                    "1 of 3 match, 1 different, 1 error");
}
