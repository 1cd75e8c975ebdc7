#include "image/provenance.h"
#include "support/apng.h"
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

TEST(pictures_of_two_sizes_show_where_they_differ)
{
    save("a.png", 50, 0);
    const gf_image image = test_bitmap(60, 90, 0x808080FF);
    test_bitmap_fill(&image, 10, 20, 4, 4, 0xFF00FFFF);
    test_bitmap_save("b.png", &image);
    ASSERT_CONTAINS(
        test_expect(
            1, "goldframe diff a.png b.png -o diff.png --allowed-pixels 100%%")
            .out,
        "60x90, not 50x100; where they overlap, 16 pixels (0.356%) differ "
        "within 4x4 at 10,20");
    const gf_image *marks = test_picture("diff.png");
    ASSERT_PIXEL(marks, 11, 21, 255, 30, 30, 0);
    ASSERT_PIXEL(marks, 9, 21, 48, 48, 48, 0);
    ASSERT_PIXEL(marks, 55, 5, 199, 32, 32, 0);
    ASSERT_PIXEL(marks, 5, 95, 199, 32, 32, 0);
    ASSERT_PIXEL(marks, 59, 99, 0, 0, 0, 0);
    /* 1400 pixels are unpaired: sqrt((16 * 128^2 + 1400 * 255^2) / 5900). */
    const char *json = test_expect(1, "goldframe diff a.png b.png --json").out;
    ASSERT_CONTAINS(json, "\"differing_pixels\": 1416");
    ASSERT_CONTAINS(json, "\"rms_error\": 124.39");
    test_expect(1, "goldframe diff a.png b.png --ignore 0,0,50,90");
}

TEST(a_dump_of_a_framebuffer_matches_with_flip_and_ignore_alpha)
{
    save("a.png", 50, 4);
    const gf_image dump = test_bitmap(50, 100, 0x80808040);
    test_bitmap_fill(&dump, 10, 76, 4, 4, 0xFF00FF00);
    test_bitmap_save("b.png", &dump);
    test_expect(1, "goldframe diff a.png b.png --flip");
    test_expect(1, "goldframe diff a.png b.png --ignore-alpha");
    test_expect(
        0, "goldframe diff a.png b.png --flip --ignore-alpha --metric exact");
    save("a.png", 50, 0);
    ASSERT_CONTAINS(
        test_expect(1, "goldframe diff a.png b.png --flip --ignore-alpha").out,
        "within 4x4 at 10,20");
}

TEST(a_share_is_of_the_pixels_that_are_compared)
{
    save_pair(); /* 16 of 5000 */
    test_expect(0, "goldframe diff a.png b.png --allowed-pixels 0.32%%");
    test_expect(1, "goldframe diff a.png b.png --allowed-pixels 0.31%%");
    test_expect(1, "goldframe diff a.png b.png --allowed-pixels 0.63%% "
                   "--ignore 0,50,50,50");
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
        {"a.png b.png -o ./a.png", "would replace 'a.png'"},
        {"a.png b.png -o diff.jpg", "should end in .png"},
        {"a.png b.png -o a.png/diff.png", "cannot create"},
        {"a.png b.png --allowed-pixels 0.5", "or a share"},
        {"a.png b.png --allowed-pixels -1%", "or a share"},
        {"a.png b.png --metric ssim --allowed-pixels 5%", "scores a mean"},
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
    ck_assert_str_eq(test_run("ls marks/*.png").out, "marks/2\n\xFF.png\n");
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

TEST(the_pictures_of_a_folder_replace_only_earlier_ones)
{
    for (int i = 0; i < 3; i++) {
        save(test_format("v%d/1.png", i), 50, 0);
        save(test_format("v%d/2.png", i), 50, 4 * i);
    }
    const char *before = test_run("cksum v0/*").out;
    ASSERT_CONTAINS(test_expect(2, "goldframe diff v1 v2 -o v0").err,
                    "will not write 'v0/1.png'");
    ck_assert_str_eq(test_run("cksum v0/*").out, before);

    test_write("marks/notes.txt", "mine");
    for (int run = 0; run < 2; run++)
        test_expect(1, "goldframe diff v1 v2 -o marks");
    ck_assert_str_eq(test_run("ls marks/*.png").out, "marks/2.png\n");
    test_expect(0, "ln -s ../marks/2.png v1/link.png");
    ASSERT_CONTAINS(test_expect(2, "goldframe diff v1 v2 -o marks").err,
                    "which this run reads");
    test_expect(0, "goldframe diff v2 v2 -o marks");
    ck_assert_str_eq(test_run("ls marks").out,
                     "index.html\nnotes.txt\nresults.json\n");

    test_expect(0, "cp v0/1.png v0/a.jpg && cp v0/1.png v0/a.jpg.png");
    ASSERT_CONTAINS(test_expect(2, "goldframe diff v0 v0 -o marks").err,
                    "two pairs");
    test_expect(0, "mkdir reference_images");
    ASSERT_CONTAINS(
        test_expect(
            2, "goldframe diff v0/2.png v2/2.png -o reference_images/a.png")
            .err,
        "goldens");
}

TEST(no_picture_in_a_folder_is_left_out)
{
    static const char *const files[][2] = {
        {"a.tif", "II"}, {"a.DDS", "x"},  {"a.Svg", "x"},
        {"a.mp4", "x"},  {"a.ppm", "P3"}, {"unnamed", "GIF89a"}};
    for (size_t i = 0; i < GF_COUNT(files); i++) {
        const char *name = files[i][0];
        test_write(test_format("old/%s", name), files[i][1]);
        test_write(test_format("new/%s", name),
                   test_format("%s1", files[i][1]));
        ASSERT_CONTAINS(test_expect(2, "goldframe diff old new").err,
                        test_format("cannot compare 'old/%s'", name));
        test_expect(1, "rm new/%s && goldframe diff old new", name);
        test_expect(0, "cp old/%s new && goldframe diff old new --json", name);
    }
    save("old/b.apng", 50, 0);
    save("new/b.apng", 50, 4);
    save("old/c", 50, 0);
    save("new/c", 50, 4);
    ASSERT_CONTAINS(test_expect(1, "goldframe diff old new").out,
                    "6 of 8 match, 2 different");
}

static const char *diff_animations(int status, const test_apng_frame *frames,
                                   size_t count, uint32_t plays)
{
    test_apng("b.png", (test_apng_desc){frames, count, plays, false});
    return test_expect(status, "goldframe diff a.png b.png -o diff.png").out;
}

TEST(every_frame_and_delay_of_an_animation_counts)
{
    test_apng_frame frames[] = {{0, 0, 20, 20, 0x808080FF, .delay = {1, 30}},
                                {2, 2, 4, 4, 0x808080FF, .delay = {1, 30}},
                                {2, 2, 4, 4, 0xFF0000FF, .delay = {1, 30}}};
    test_apng("a.png", (test_apng_desc){frames, 3, 0, false});
    /* The same frames, stored in another way. */
    frames[1] = (test_apng_frame){0, 0, 20, 20, 0x808080FF, .delay = {2, 60}};
    ck_assert_str_eq(diff_animations(0, frames, 3, 0),
                     "match: 3 frames compared; no pixel differs\n");
    ASSERT_CONTAINS(diff_animations(1, frames, 2, 0), "frames is 2, not 3");
    ASSERT_CONTAINS(diff_animations(1, frames, 1, 0), "frames is 1, not 3");
    ASSERT_CONTAINS(diff_animations(1, frames, 3, 1), "loop count is 1, not 0");
    frames[2].delay[1] = 25;
    ASSERT_CONTAINS(diff_animations(1, frames, 3, 0),
                    "the delay of frame 2 is 1/25 s, not 1/30 s");
    frames[2].delay[1] = 30;
    frames[2].color = 0x0000FFFF;
    ASSERT_CONTAINS(diff_animations(1, frames, 3, 0),
                    "1 of 3 frames fails; in frame 2, 16 pixels");
    ASSERT_PIXEL(test_picture("diff.png"), 3, 3, 255, 30, 30, 0);
    ASSERT_CONTAINS(test_expect(1, "goldframe diff a.png b.png --json").out,
                    "\"failed_frames\": 1, \"frame\": 2");
    test_expect(0, "goldframe diff a.png b.png --allowed-pixels 16");
    ASSERT_CONTAINS(
        test_expect(
            2, "head -c -20 a.png >cut.png && goldframe diff a.png cut.png")
            .err,
        "truncated");

    test_apng("a.png", (test_apng_desc){frames, 3, 0, true});
    frames[0].color = 0x000000FF;
    test_apng("b.png", (test_apng_desc){frames, 3, 0, true});
    ASSERT_CONTAINS(test_expect(1, "goldframe diff a.png b.png").out,
                    "cannot animate");
}

TEST(equal_values_match_under_other_profiles_with_a_warning)
{
    save("a.png", 50, 0);
    save("b.png", 50, 0);
    test_png_add_chunk("b.png", "cICP", "\x0C\x0D\0\1", 4);
    ASSERT_CONTAINS(test_expect(0, "goldframe diff a.png b.png").err,
                    "different colour profiles");
    ck_assert_str_eq(test_expect(0, "goldframe diff b.png b.png").err, "");
}

static void save_flipped_edge(const char *path, int flips,
                              gf_provenance provenance)
{
    const gf_image image = test_bitmap(50, 50, 0x000000FF);
    test_bitmap_fill(&image, 0, 20, 50, 30, 0xFFFFFFFF);
    test_bitmap_fill(&image, 10, 19, flips, 1, 0xFFFFFFFF);
    gf_png_note notes[GF_PROVENANCE_NOTES];
    const gf_png_desc desc = {
        .notes = notes, .note_count = gf_provenance_notes(provenance, notes)};
    ck_assert(gf_png_write(path, &image, &desc, GF_WRITE_FAST, NULL));
}

TEST(drift_is_excused_unless_both_files_name_one_renderer_and_platform)
{
    static const gf_provenance others[] = {
        {"A", "2"}, {"B", "1"}, {"A", NULL}, {NULL, NULL}};
    for (size_t i = 0; i < GF_COUNT(others); i++) {
        save_flipped_edge("a.png", 0,
                          i < 2 ? (gf_provenance){"A", "1"} : others[i]);
        save_flipped_edge("b.png", 1, others[i]);
        test_expect(0, "goldframe diff a.png b.png");
    }
    save_flipped_edge("a.png", 0, others[0]);
    save_flipped_edge("b.png", 1, others[0]);
    ASSERT_CONTAINS(
        test_expect(1, "goldframe diff a.png b.png -o diff.png").out,
        "no drift is excused, as both come from the same renderer");
    ASSERT_PIXEL(test_picture("diff.png"), 10, 19, 255, 30, 30, 0);
}
