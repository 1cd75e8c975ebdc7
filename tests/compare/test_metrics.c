#include "compare/verdicts.h"

#include "compare/quick_math.h"
#include "support/foreign_png.h"

#include <math.h>

static const char *as_text(gf_verdict verdict)
{
    json_t *object = gf_verdict_to_json(&verdict);
    char *text = gf_arena_alloc(test_arena(), 1024, 1);
    json_dumpb(object, text, 1023, 0);
    json_decref(object);
    return text;
}

static gf_image with_patch(gf_image image, int x, int y, int side)
{
    const gf_image copy = test_bitmap_copy(&image);
    test_bitmap_fill(&copy, x, y, side, side, 0xFF00FFFF);
    return copy;
}

TEST_LOOP(a_small_patch_fails_and_is_located, METRICS)
{
    const gf_image grey = test_bitmap(640, 360, 0x808080FF);
    ck_assert(compare(grey, grey, usual(_i)).match);
    const gf_verdict verdict =
        compare(grey, with_patch(grey, 200, 120, 16), usual(_i));
    ck_assert(!verdict.match);
    ASSERT_CONTAINS(gf_verdict_describe(test_arena(), &verdict),
                    "256 pixels (0.111%) differ within 16x16 at 200,120, by up "
                    "to 128 levels");
    if (gf_metric_counts_pixels(_i))
        ck_assert_double_eq(verdict.score, 256);
}

TEST_LOOP(the_tolerances_that_a_failure_names_are_the_nearest_that_pass,
          METRICS)
{
    const gf_image a = test_bitmap_clouds(90, 70, 30, 1),
                   b = test_bitmap_copy(&a);
    for (int i = 0; i < 90 * 40 * 4; i += 8)
        b.top_row[i] ^= i % 127;
    const gf_verdict failed = compare(a, b, usual(_i));
    ck_assert(!failed.match);
    gf_compare_desc desc = usual(_i);
    desc.threshold = failed.passing_threshold;
    ck_assert(compare(a, b, desc).match);
    desc.threshold *= _i == GF_METRIC_SSIM ? 1.001 : 0.98;
    ck_assert(!compare(a, b, desc).match);

    ck_assert_int_eq(failed.passing_allowed_pixels >= 0,
                     gf_metric_counts_pixels(_i));
    if (failed.passing_allowed_pixels < 0)
        return;
    desc = usual(_i);
    desc.allowed_pixels.count = (size_t)failed.passing_allowed_pixels;
    ck_assert(compare(a, b, desc).match);
    desc.allowed_pixels.count--;
    ck_assert(!compare(a, b, desc).match);
}

TEST_LOOP(neither_threads_nor_vector_code_change_a_verdict, METRICS)
{
    const gf_image a = test_bitmap_clouds(331, 420, 20, 1),
                   b = test_bitmap_copy(&a);
    const gf_image speckle = test_bitmap_static(331, 420, GF_PIXEL_RGBA8, 2);
    for (int i = 0; i < 4 * 331 * 420; i++) {
        const uint8_t chance = speckle.top_row[i];
        b.top_row[i] ^= i / 40000 % 3 == 0 ? 0 : chance == 0 ? 77 : chance % 4;
    }
    gf_compare_desc plain = usual(_i), fast = usual(_i);
    plain.unused_cpu = GF_CPU_AVX2;
    fast.threads = 4;
    ck_assert_str_eq(as_text(compare(a, b, plain)),
                     as_text(compare(a, b, fast)));
}

TEST_LOOP(colour_under_zero_alpha_does_not_count_but_alpha_does, METRICS)
{
    const gf_image clear = test_bitmap(40, 40, 0xFFFFFF00);
    const gf_image a = test_bitmap_copy(&clear),
                   b = test_bitmap(40, 40, 0x12345600);
    test_bitmap_fill(&a, 39, 39, 1, 1, 0x00000001);
    test_bitmap_fill(&b, 39, 39, 1, 1, 0x00000001);
    ck_assert_uint_eq(compare(a, b, usual(_i)).differing_pixels, 0);
    ck_assert(
        !compare(test_bitmap(40, 40, 0xFFFFFFFF), clear, usual(_i)).match);
    ck_assert(
        !compare(test_bitmap(40, 40, 0x000000FF), clear, usual(_i)).match);
}

TEST_LOOP(wholly_transparent_pictures_are_compared_by_colour, METRICS)
{
    const gf_image clear = test_bitmap(40, 40, 0xFFFFFF00);
    const gf_verdict verdict =
        compare(clear, test_bitmap(40, 40, 0x12345600), usual(_i));
    ck_assert(!verdict.match);
    ASSERT_CONTAINS(gf_verdict_describe(test_arena(), &verdict),
                    "both are wholly transparent");
    ck_assert(compare(clear, clear, usual(_i)).match);
}

TEST_LOOP(the_smallest_pictures_can_be_compared, METRICS)
{
    for (int i = 0; i < 9; i++) {
        const int width = (const int[]){1, 2, 70}[i % 3],
                  height = (const int[]){1, 3, 33}[i / 3];
        ck_assert(!compare(test_bitmap(width, height, 0x204060FF),
                           test_bitmap(width, height, 0xF0C020FF), usual(_i))
                       .match);
    }
}

TEST_LOOP(ignored_regions_neither_count_nor_thin_out_the_rest, METRICS)
{
    const gf_image a = test_bitmap(200, 200, 0x808080FF);
    const gf_region regions[] = {{0, 0, 200, 60}, {-5, 40, 999, 60}};
    gf_compare_desc desc = usual(_i);
    desc.ignored = regions;
    desc.ignored_count = 2;
    ck_assert_uint_eq(
        compare(a, with_patch(a, 10, 50, 50), desc).differing_pixels, 0);
    ck_assert_uint_eq(
        compare(a, with_patch(a, 10, 51, 50), desc).differing_pixels, 50);

    const gf_image b = with_patch(a, 80, 130, 30);
    const double whole = compare(a, b, usual(_i)).score,
                 half = compare(a, b, desc).score;
    if (_i == GF_METRIC_FLIP)
        ck_assert_double_eq_tol(half, 2 * whole, 1e-9);
    else if (_i == GF_METRIC_SSIM)
        ck_assert_double_eq_tol(1 - half, 2 * (1 - whole), 1e-9);
    else
        ck_assert_double_eq(half, whole);
}

TEST(the_way_a_file_stores_its_pixels_does_not_count)
{
    static const test_png_kind kinds[] = {
        {.color_type = PNG_COLOR_TYPE_PALETTE},
        {.color_type = PNG_COLOR_TYPE_GRAY},
        {.color_type = PNG_COLOR_TYPE_GA, .deep = true},
        {.color_type = PNG_COLOR_TYPE_RGB, .interlaced = true},
        {.color_type = PNG_COLOR_TYPE_RGB, .deep = true},
        {.color_type = PNG_COLOR_TYPE_RGBA},
    };
    gf_image grey = test_bitmap_clouds(45, 150, 9, 1);
    for (int i = 0; i < 4 * 45 * 150; i += 4)
        grey.top_row[i + 1] = grey.top_row[i + 2] = grey.top_row[i];
    grey.opaque = true;
    test_bitmap_save("a.png", &grey);
    for (size_t i = 0; i < GF_COUNT(kinds); i++) {
        test_foreign_png("b.png", &grey, kinds[i]);
        ck_assert_str_eq(
            test_expect(0, "goldframe diff --metric exact a.png b.png").out,
            "match: no pixel differs\n");
    }
}

TEST(exact_sees_the_low_byte_of_16_bits)
{
    const gf_image a = test_bitmap_static(20, 40, GF_PIXEL_RGBA16, 1),
                   b = test_bitmap_copy(&a);
    ((uint16_t *)gf_image_row(&b, 35))[4 * 19 + 2] ^= 1;
    const gf_verdict verdict = compare(a, b, usual(GF_METRIC_EXACT));
    ck_assert(!verdict.match);
    ck_assert_double_eq(verdict.score, 1);
    ck_assert_double_eq(verdict.largest_error, 1.0 / 257);
    ck_assert(verdict.worst_x == 19 && verdict.worst_y == 35);
    ck_assert(compare(a, b, usual(GF_METRIC_DRIFT)).match);
}

TEST(pixelmatch_excuses_a_smoothed_edge_and_counts_a_moved_one)
{
    const gf_image hard = test_bitmap(20, 20, 0xFFFFFFFF);
    test_bitmap_fill(&hard, 0, 0, 10, 20, 0x000000FF);
    const gf_image other = test_bitmap_copy(&hard);
    test_bitmap_fill(&other, 10, 1, 1, 18, 0x808080FF);
    ck_assert_double_eq(compare(hard, other, usual(GF_METRIC_PIXELMATCH)).score,
                        0);
    test_bitmap_fill(&other, 10, 0, 1, 20, 0x000000FF);
    ck_assert_double_eq(compare(hard, other, usual(GF_METRIC_PIXELMATCH)).score,
                        20);
}

TEST(flip_of_flat_colours_has_the_known_values)
{
    static const struct {
        uint32_t a, b;
        double error;
    } cases[] = {{0x000000FF, 0xFFFFFFFF, 0.967380},
                 {0xFF0000FF, 0x00FF00FF, 0.986662},
                 {0x808080FF, 0x818181FF, 0.029855},
                 {0x808080FF, 0x888888FF, 0.127561}};
    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const gf_verdict verdict =
            compare(test_bitmap(70, 40, cases[i].a),
                    test_bitmap(70, 40, cases[i].b), usual(GF_METRIC_FLIP));
        ck_assert_double_eq_tol(verdict.score, cases[i].error, 1e-4);
        ck_assert_double_eq_tol(verdict.flip_quartiles[1], cases[i].error,
                                1e-4);
    }
}

/* Skipping a block that a change reaches would make the mean depend on where
 * the change lies among the blocks. */
TEST_LOOP(skipped_blocks_hide_no_error, 2)
{
    const gf_compare_desc desc = usual(_i ? GF_METRIC_SSIM : GF_METRIC_FLIP);
    const gf_image grey = test_bitmap(160, 110, 0x808080FF);
    const double inside =
        compare(grey, with_patch(grey, 95, 47, 2), desc).score;
    for (int offset = -11; offset < 11; offset++)
        ck_assert_double_eq_tol(
            compare(grey, with_patch(grey, 64 + offset, 64 + offset, 2), desc)
                .score,
            inside, 1e-8);
}

TEST(ssim_of_flat_greys_is_the_luminance_term)
{
    const double c1 = 2.55 * 2.55;
    const gf_verdict verdict =
        compare(test_bitmap(30, 30, 0x646464FF),
                test_bitmap(30, 30, 0x787878FF), usual(GF_METRIC_SSIM));
    ck_assert_double_eq_tol(verdict.score,
                            (2 * 100 * 120 + c1) / (100 * 100 + 120 * 120 + c1),
                            1e-5);
}

TEST(quick_powers_are_close_to_libm)
{
    for (int i = 0; i < 1000; i++) {
        const float x = (float)pow(10, -3 + i * 0.0055);
        ck_assert_double_eq_tol(gf_quick_cbrt(x) / cbrt((double)x), 1, 2e-6);
        ck_assert_double_eq_tol(gf_quick_pow(x, 0.7F) / pow(x, 0.7), 1, 2e-6);
    }
}
