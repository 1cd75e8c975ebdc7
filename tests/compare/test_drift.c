#include "compare/verdicts.h"

#include "base/random.h"

#include <math.h>

enum { WIDTH = 320, HEIGHT = 180 };

typedef enum { BRIGHTER, ROUNDING, NOISE, BANDING, GAIN } change;

static gf_image backdrop(bool textured)
{
    const gf_image image =
        test_bitmap_clouds(WIDTH, HEIGHT, textured ? 20 : 300, 3);
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
        image.top_row[i] = i % 4 == 3 ? 255 : 10 + image.top_row[i] / 2;
    return image;
}

static int changed_level(change how, int level, uint64_t bits)
{
    switch (how) {
    case BRIGHTER:
        return level + 1;
    case ROUNDING:
        return level + (int)(bits % 3) - 1;
    case NOISE:
        return level + (int)(bits % 5) - 2;
    case BANDING:
        return (int)lround(round(level * 63 / 255.0) * 255 / 63);
    default:
        return (int)lround(level * 1.02);
    }
}

static gf_image changed(gf_image image, change how)
{
    const gf_image copy = test_bitmap_copy(&image);
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        const int level =
            changed_level(how, copy.top_row[i], gf_random_bits(1, i));
        copy.top_row[i] = i % 4 == 3 || level > 255 ? 255 : level;
    }
    return copy;
}

static gf_image with_dots(gf_image image, int count, int step_x, int step_y,
                          uint32_t color)
{
    const gf_image copy = test_bitmap_copy(&image);
    for (int i = 0; i < count; i++)
        test_bitmap_fill(&copy, (10 + i * step_x) % WIDTH,
                         (27 + i * step_y) % HEIGHT, 1, 1, color);
    return copy;
}

/* The rule that trips, which must not depend on which picture is expected. */
static const char *rule(gf_image a, gf_image b)
{
    const gf_verdict verdict = compare(a, b, usual(GF_METRIC_DRIFT));
    ck_assert_int_eq(verdict.match,
                     compare(b, a, usual(GF_METRIC_DRIFT)).match);
    return test_format("%s", verdict.rule);
}

TEST_LOOP(rounding_passes_and_other_faint_changes_fail, 2)
{
    const gf_image image = backdrop(_i);
    ck_assert_str_eq(rule(image, changed(image, ROUNDING)), "");
    ck_assert_str_eq(rule(image, changed(image, BRIGHTER)), "bias");
    ck_assert_double_eq(
        compare(image, changed(image, BRIGHTER), usual(GF_METRIC_DRIFT)).score,
        0);
    for (change how = NOISE; how <= GAIN; how++)
        ck_assert_str_ne(rule(image, changed(image, how)), "");
}

TEST(a_page_that_is_mostly_white_cannot_get_brighter_unnoticed)
{
    const gf_image page = test_bitmap(WIDTH, HEIGHT, 0xFFFFFFFF);
    test_bitmap_fill(&page, 10, 10, 60, 40, 0x404040FF);
    const gf_verdict verdict =
        compare(page, changed(page, BRIGHTER), usual(GF_METRIC_DRIFT));
    ck_assert_str_eq(
        verdict.reason,
        "red is 1.00 levels higher on average, and 0.35 is allowed");
}

TEST(one_wrong_pixel_fails_anywhere_in_a_flat_area)
{
    const gf_image flat = test_bitmap(37, 35, 0x606060FF);
    for (int i = 0; i < 25; i++) {
        const int x = (const int[]){0, 15, 16, 32, 36}[i % 5],
                  y = (const int[]){0, 15, 31, 32, 34}[i / 5];
        const gf_image other = test_bitmap_copy(&flat);
        test_bitmap_fill(&other, x, y, 1, 1, 0x606260FF);
        ck_assert_str_eq(rule(flat, other), "");
        test_bitmap_fill(&other, x, y, 1, 1, 0x606360FF);
        ASSERT_CONTAINS(compare(flat, other, usual(GF_METRIC_DRIFT)).reason,
                        test_format("the pixel at %d,%d ", x, y));
    }
}

TEST_LOOP(sparks_and_lines_may_not_change_colour_or_dim, 2)
{
    const gf_image image = backdrop(_i);
    static const int shapes[][3] = {
        {1, 0, 0}, {50, 37, 23}, {12, 1, 0}, {12, 0, 1}, {12, 1, 1}};
    for (size_t i = 0; i < GF_COUNT(shapes); i++) {
        const int count = shapes[i][0], x = shapes[i][1], y = shapes[i][2];
        const gf_image white = with_dots(image, count, x, y, 0xFFFFFFFF);
        ck_assert_str_ne(rule(white, with_dots(image, count, x, y, 0xFF4030FF)),
                         "");
        ck_assert_str_ne(rule(white, with_dots(image, count, x, y, 0xC8C8C8FF)),
                         "");
        ck_assert_str_ne(rule(white, image), "");
    }
}

TEST(a_few_edge_pixels_may_flip_but_an_edge_may_not_move)
{
    const gf_image image = test_bitmap(WIDTH, HEIGHT, 0x102030FF);
    test_bitmap_fill(&image, 0, 28, WIDTH, 100, 0xF0E0D0FF);
    ck_assert_str_eq(rule(image, with_dots(image, 30, 9, 0, 0xF0E0D0FF)), "");
    ck_assert_str_eq(rule(image, with_dots(image, 100, 3, 0, 0xF0E0D0FF)),
                     "outliers");
    ck_assert_str_eq(rule(image, with_dots(image, 20, 1, 0, 0xF0E0D0FF)),
                     "cluster");
}

TEST(a_few_sparks_may_not_all_move)
{
    const gf_image sky = test_bitmap(WIDTH, HEIGHT, 0x000000FF),
                   moved = test_bitmap_copy(&sky);
    for (int i = 0; i < 10; i++) {
        test_bitmap_fill(&sky, 20 + 25 * i, 50, 1, 1, 0xFFFFFFFF);
        test_bitmap_fill(&moved, 21 + 25 * i, 50, 1, 1, 0xFFFFFFFF);
    }
    ck_assert_str_eq(rule(sky, moved), "outliers");
}

TEST(a_patch_in_noise_fails_even_across_four_tiles)
{
    gf_image noise = test_bitmap_static(WIDTH, HEIGHT, GF_PIXEL_RGBA8, 1);
    for (int i = 3; i < 4 * WIDTH * HEIGHT; i += 4)
        noise.top_row[i] = 255;
    const gf_image other = test_bitmap_copy(&noise);
    for (int i = 0; i < 9; i++)
        gf_image_row(&other, 31 + i / 3)[124 + i % 3 * 4] ^= 0x20;
    ck_assert_str_eq(rule(noise, other), "cluster");
}

TEST(colour_that_alpha_all_but_hides_may_differ)
{
    const gf_image faint = test_bitmap(WIDTH, HEIGHT, 0x80808002);
    ck_assert_str_eq(rule(faint, with_dots(faint, 100, 1, 1, 0xFF008002)), "");
}

TEST_LOOP(a_threshold_loosens_steadily_from_exact, GAIN + 1)
{
    const gf_image a = backdrop(true),
                   b = with_dots(changed(a, _i), 5 * _i, 1, 0, 0x505050FF);
    gf_compare_desc desc = {.metric = GF_METRIC_DRIFT};
    const gf_verdict strictest = compare(a, b, desc);
    ck_assert(!strictest.match);
    for (int step = 0; step < 14; step++) {
        desc.threshold = 0.2 * pow(1.5, step);
        const gf_verdict verdict = compare(a, b, desc);
        ck_assert_int_eq(verdict.match,
                         desc.threshold >= strictest.passing_threshold);
        if (!verdict.match)
            ck_assert_double_eq(verdict.passing_threshold,
                                strictest.passing_threshold);
    }
}

TEST(allowed_pixels_do_not_forgive_a_bias)
{
    const gf_image a = backdrop(false),
                   b = with_dots(changed(a, BRIGHTER), 9, 1, 0, 0xFF00FFFF);
    const gf_verdict verdict = compare(
        a, b, (gf_compare_desc){.threshold = 1, .allowed_pixels.count = 9});
    ck_assert_str_eq(verdict.rule, "bias");
    ck_assert_double_lt(verdict.passing_allowed_pixels, 0);
}

TEST(traces_of_other_arithmetic_excuse_a_speck_beside_detail_only)
{
    const gf_image image = test_bitmap(WIDTH, HEIGHT, 0x404040FF);
    test_bitmap_fill(&image, 0, 29, 100, 1, 0xFFFFFFFF);
    test_bitmap_fill(&image, 0, 28, 100, 1, 0x505050FF);
    const gf_image speck = with_dots(image, 1, 0, 0, 0xC0C0C0FF);
    ck_assert_str_eq(rule(image, speck), "stray");
    test_bitmap_fill(&speck, 200, 100, 1, 1, 0x414040FF);
    test_bitmap_fill(&speck, 100, 150, 1, 1, 0x3F4040FF);
    ck_assert_str_eq(rule(image, speck), "");
    test_bitmap_fill(&speck, 50, 31, 1, 1, 0x434040FF); /* flat around it */
    ck_assert_str_eq(rule(image, speck), "stray");
}

TEST(a_change_to_the_whole_picture_is_not_blamed_on_one_pixel)
{
    const gf_verdict verdict =
        compare(test_bitmap(64, 64, 0xC0C0C0FF),
                test_bitmap(64, 64, 0x606060FF), usual(GF_METRIC_DRIFT));
    ASSERT_CONTAINS(verdict.reason, "red is at least 16.00 levels lower");
}

TEST(traces_excuse_a_short_run_of_flips_but_not_a_dimmed_line)
{
    const gf_image image = test_bitmap(WIDTH, HEIGHT, 0x102030FF);
    test_bitmap_fill(&image, 0, 28, WIDTH, 100, 0xF0E0D0FF);
    const gf_image traced = test_bitmap_copy(&image);
    test_bitmap_fill(&traced, 200, 150, 40, 1, 0x112030FF);
    ck_assert_str_eq(rule(image, with_dots(image, 12, 1, 0, 0xF0E0D0FF)),
                     "cluster");
    ck_assert_str_eq(rule(image, with_dots(traced, 12, 1, 0, 0xF0E0D0FF)), "");
    ck_assert_str_eq(rule(with_dots(image, 12, 1, -1, 0xFFFFFFFF),
                          with_dots(traced, 12, 1, -1, 0xB4B4B4FF)),
                     "cluster");
}

/* A digit of 5x7 pixels, each row as bits, across the corners of four tiles. */
static gf_image with_digit(gf_image image, int digit)
{
    static const uint8_t rows[][7] = {
        {14, 17, 17, 17, 17, 17, 14}, {4, 12, 4, 4, 4, 4, 14},
        {14, 17, 1, 2, 4, 8, 31},     {14, 17, 1, 6, 1, 17, 14},
        {2, 6, 10, 18, 31, 2, 2},     {31, 16, 30, 1, 1, 17, 14},
        {14, 17, 16, 30, 17, 17, 14}, {31, 1, 2, 4, 8, 8, 8},
        {14, 17, 17, 14, 17, 17, 14}, {14, 17, 17, 15, 1, 17, 14}};
    const gf_image copy = test_bitmap_copy(&image);
    for (int i = 0; i < 5 * 7; i++) {
        if (rows[digit][i / 5] & 16 >> i % 5)
            test_bitmap_fill(&copy, 30 + i % 5, 29 + i / 5, 1, 1, 0xFFFFFFFF);
    }
    return copy;
}

TEST_LOOP(a_digit_with_three_changed_pixels_fails_even_among_drift, 2)
{
    const gf_image image = backdrop(false),
                   other = _i ? changed(image, ROUNDING) : image;
    for (int a = 0; a < 10; a++) {
        for (int b = a; b < 10; b++) {
            const gf_verdict verdict =
                compare(with_digit(image, a), with_digit(other, b),
                        usual(GF_METRIC_DRIFT));
            ck_assert_msg(verdict.match == (verdict.score < 3), "%d and %d", a,
                          b);
        }
    }
}

TEST(the_same_driver_excuses_no_outlier_beyond_the_given_tolerances)
{
    const gf_image image = test_bitmap(WIDTH, HEIGHT, 0x102030FF);
    test_bitmap_fill(&image, 0, 28, WIDTH, 100, 0xF0E0D0FF);
    gf_compare_desc desc = {.threshold = -1, .same_driver = true};
    ck_assert(
        compare(image, with_dots(image, 3, 9, 0, 0x122030FF), desc).match);
    const gf_image other = with_dots(image, 3, 9, 0, 0x132030FF);
    ck_assert_str_eq(rule(image, other), "");
    const gf_verdict verdict = compare(image, other, desc);
    ck_assert_str_eq(verdict.rule, "same-driver");
    ck_assert_double_eq(verdict.passing_threshold, 1.5);
    ck_assert_double_eq(verdict.passing_allowed_pixels, 3);
    for (desc.allowed_pixels.count = 2; desc.allowed_pixels.count <= 3;
         desc.allowed_pixels.count++)
        ck_assert_int_eq(compare(image, other, desc).match,
                         desc.allowed_pixels.count == 3);
    desc = (gf_compare_desc){.threshold = 1.5, .same_driver = true};
    ck_assert(compare(image, other, desc).match);
    test_bitmap_fill(&other, 100, 27, 1, 1, 0xF0E0D0FF);
    ck_assert(!compare(image, other, desc).match);
    desc.allowed_pixels.count = 1;
    ck_assert(compare(image, other, desc).match);
}
