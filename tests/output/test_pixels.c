#include "output/clips/palette.h"
#include "output/clips/yuv.h"
#include "output/fixtures.h"
#include "output/pipeline/accumulator.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint8_t *planes_of(gf_cpu cpu, gf_image image, gf_yuv_layout layout)
{
    uint8_t *planes = gf_memory_require(malloc(gf_yuv_bytes(layout)));
    gf_yuv_convert(cpu, &image, layout, planes);
    return planes;
}

TEST(vector_yuv_equals_scalar)
{
    if (gf_cpu_detect() == GF_CPU_SCALAR)
        fputs("SKIPPED: this processor has no vector path\n", stderr);
    for (int width = 1; width < 70; width++) {
        const int height = 1 + width % 5, pad = width / 5 % 2;
        const gf_image image = noise_image(width, height, (uint64_t)width);
        const gf_yuv_layout layout = {
            {width + (width & pad), height + (height & pad)}, true};
        uint8_t *scalar = planes_of(GF_CPU_SCALAR, image, layout);
        uint8_t *vector = planes_of(gf_cpu_detect(), image, layout);
        ck_assert_mem_eq(scalar, vector, gf_yuv_bytes(layout));
        free(scalar);
        free(vector);
    }
}

TEST(yuv_is_bt709_correctly_rounded)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        gf_image image = noise_image(1, 1, seed);
        uint8_t *p = image.top_row;
        for (int c = 0; seed < 8 && c < 3; c++)
            p[c] = seed >> c & 1 ? 255 : 0;
        image.opaque = true;
        uint8_t planes[3];
        gf_yuv_convert(GF_CPU_SCALAR, &image, (gf_yuv_layout){.size = {1, 1}},
                       planes);
        const double y = (0.2126 * p[0] + 0.7152 * p[1] + 0.0722 * p[2]) / 255;
        ck_assert_double_eq_tol(planes[0], 16 + 219 * y, 0.51);
        ck_assert_double_eq_tol(planes[1],
                                128 + 224 * (p[2] / 255.0 - y) / 1.8556, 0.51);
        ck_assert_double_eq_tol(planes[2],
                                128 + 224 * (p[0] / 255.0 - y) / 1.5748, 0.51);
    }
}

static gf_image scaled(const gf_image *picture, gf_size to, int threads)
{
    gf_accumulator *accumulator = gf_accumulator_create(
        &(gf_accumulator_desc){
            {picture->width, picture->height}, to, GF_PIXEL_RGBA8, threads},
        NULL);
    gf_image frame = noise_image(to.width, to.height, 0);
    gf_accumulator_add(accumulator, picture, 0.25F);
    gf_accumulator_add(accumulator, picture, 0.75F);
    gf_accumulator_resolve(accumulator, &frame);
    gf_accumulator_destroy(accumulator);
    return frame;
}

TEST(accumulator_of_the_same_size_changes_no_pixel)
{
    gf_image picture = noise_image(64, 64, 1);
    for (size_t i = 3; i < (size_t)64 * 64 * 4; i += 4)
        picture.top_row[i] |= 1; /* a clear pixel has no colour to keep */
    ck_assert_mem_eq(scaled(&picture, (gf_size){64, 64}, 3).top_row,
                     picture.top_row, (size_t)64 * 64 * 4);
}

TEST(accumulator_averages_light_by_area_and_ignores_the_colour_of_clear_pixels)
{
    gf_image picture = noise_image(3, 1, 0);
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 255, 0, 255, 0, 0};
    memcpy(picture.top_row, pixels, sizeof pixels);
    /* In sRGB, two thirds and one third of the light are 213 and 156. */
    const uint8_t expected[] = {213, 0, 156, 255, 0, 0, 255, 85};
    ck_assert_mem_eq(scaled(&picture, (gf_size){2, 1}, 1).top_row, expected,
                     sizeof expected);
}

TEST(accumulator_does_not_depend_on_threads)
{
    const gf_image picture = noise_image(101, 203, 2);
    ck_assert_mem_eq(scaled(&picture, (gf_size){37, 75}, 1).top_row,
                     scaled(&picture, (gf_size){37, 75}, 4).top_row,
                     (size_t)37 * 75 * 4);
}

/* Replaces each pixel by the palette's colour for it. */
static void quantise(gf_image *image, const gf_image *counted, int color_count)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *indices = GF_NEW_ARRAY(test_arena(), uint8_t, count);
    uint32_t table[GF_PALETTE_COLORS + 1];
    gf_palette *palette = gf_palette_create();
    gf_palette_count(palette, counted);
    gf_palette_choose(palette, color_count);
    gf_palette_apply(palette, image, indices);
    gf_palette_table(palette, table);
    gf_palette_destroy(palette);
    for (size_t i = 0; i < 4 * count; i++)
        image->top_row[i] =
            (uint8_t)(table[indices[i / 4]] >> (48 - 8 * (i % 4)) % 32);
}

TEST(a_palette_keeps_few_colours_exactly_and_holes_as_holes)
{
    const gf_image original = noise_image(16, 15, 3);
    gf_image image = noise_image(16, 15, 3);
    quantise(&image, &original, GF_PALETTE_COLORS);
    for (size_t i = 0; i < (size_t)16 * 15 * 4; i += 4) {
        const bool hole = original.top_row[i + 3] < 128;
        ck_assert_int_eq(image.top_row[i + 3], hole ? 0 : 255);
        if (!hole)
            ck_assert_mem_eq(image.top_row + i, original.top_row + i, 3);
    }
}

TEST(dithering_keeps_the_mean_of_a_colour_that_the_palette_lacks)
{
    gf_image two = noise_image(2, 1, 0), image = noise_image(8, 8, 0);
    memcpy(two.top_row, (uint8_t[]){130, 130, 130, 130, 162, 162, 162, 162}, 8);
    memset(image.top_row, 138, (size_t)8 * 8 * 4);
    quantise(&image, &two, 2);
    int sum = 0;
    for (size_t i = 0; i < 64; i++)
        sum += image.top_row[4 * i];
    ck_assert_int_eq(sum, (intmax_t)138 * 64);
}

TEST(deep_accumulator_of_the_same_size_changes_no_level)
{
    gf_image picture, frame;
    ck_assert(
        gf_image_create(&picture, 256, 256, GF_PIXEL_RGBA16, GF_NOWHERE, NULL));
    ck_assert(
        gf_image_create(&frame, 256, 256, GF_PIXEL_RGBA16, GF_NOWHERE, NULL));
    uint16_t *values = (uint16_t *)picture.top_row;
    for (size_t i = 0; i < (size_t)4 << 16; i++)
        values[i] = (uint16_t)(i / 4 | (i % 4 == 3));
    gf_accumulator *accumulator = gf_accumulator_create(
        &(gf_accumulator_desc){{256, 256}, {256, 256}, GF_PIXEL_RGBA16, 2},
        NULL);
    gf_accumulator_add(accumulator, &picture, 1);
    gf_accumulator_resolve(accumulator, &frame);
    ck_assert(memcmp(frame.top_row, picture.top_row, (size_t)8 << 16) == 0);
    gf_accumulator_destroy(accumulator);
    gf_image_clear(&picture);
    gf_image_clear(&frame);
}
