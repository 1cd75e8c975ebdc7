#include "render/convert.h"

#include "base/random.h"
#include "gl/texture.h"
#include "support/test.h"

#include <math.h>
#include <string.h>

enum { PIXELS = 1 << 14, CHANNELS = 4 * PIXELS };

static const uint8_t *converted(gf_conversion conversion, const void *from,
                                size_t count)
{
    uint8_t *to = gf_arena_alloc(test_arena(), count, 16);
    gf_convert_row(&conversion, from, to, count);
    return to;
}

TEST(floats_are_clamped_and_rounded_and_nan_is_zero)
{
    const float pixels[] = {-1,         2,          NAN,      0.5F,
                            0.4F / 255, 0.6F / 255, INFINITY, 1};
    const gf_conversion conversion = {GF_FORMAT_RGBA32F, GF_PIXEL_RGBA8,
                                      GF_ALPHA_KEEP, GF_CPU_SCALAR};
    ck_assert_mem_eq(converted(conversion, pixels, 2),
                     ((const uint8_t[]){0, 255, 0, 128, 0, 1, 255, 255}), 8);
}

TEST(halves_are_decoded_exactly)
{
    const uint16_t halves[] = {0x3C00, 0xC500, 0x0001, 0x7C00};
    const gf_conversion conversion = {GF_FORMAT_RGBA16F, GF_PIXEL_RGBA32F,
                                      GF_ALPHA_KEEP, GF_CPU_SCALAR};
    ck_assert_mem_eq(converted(conversion, halves, 1),
                     ((const float[]){1, -5, 0x1p-24F, INFINITY}), 16);
}

TEST(alpha_comes_out_of_srgb_in_linear_light)
{
    /* 124 is 0.2016 in linear light; twice that is 170. */
    const uint8_t pixel[] = {124, 0, 188, 128};
    const gf_conversion conversion = {GF_FORMAT_SRGB8, GF_PIXEL_RGBA8,
                                      GF_ALPHA_DIVIDE, GF_CPU_SCALAR};
    ck_assert_mem_eq(converted(conversion, pixel, 1),
                     ((const uint8_t[]){170, 0, 255, 128}), 4);
}

/* Every 16-bit pattern; as floats, numbers around 0 to 1 and some odd ones. */
static const void *varied_pixels(gf_format format)
{
    uint16_t *shorts = GF_NEW_ARRAY(test_arena(), uint16_t, CHANNELS);
    float *floats = GF_NEW_ARRAY(test_arena(), float, CHANNELS);
    const float odd[] = {0, 1, NAN, INFINITY, -INFINITY, 1e-40F};
    for (size_t i = 0; i < CHANNELS; i++) {
        shorts[i] = (uint16_t)(i * 40503);
        floats[i] = i % 7 ? (float)(gf_random_unit(1, i) * 1.2 - 0.1)
                          : odd[gf_random_bits(2, i) % GF_COUNT(odd)];
    }
    return format == GF_FORMAT_RGBA32F ? (void *)floats : (void *)shorts;
}

static void assert_equal_floats(const float *a, const float *b, size_t count)
{
    size_t different = 0;
    for (size_t i = 0; i < count; i++)
        different += a[i] != b[i] && !(isnan(a[i]) && isnan(b[i]));
    ck_assert_uint_eq(different, 0);
}

TEST_LOOP(the_vector_code_equals_its_scalar_twin, GF_FORMAT_SRGB8 + 1)
{
    if (!(gf_cpu_detect() & GF_CPU_AVX2)) {
        fputs("SKIPPED: the processor has no AVX2\n", stderr);
        return;
    }
    const void *pixels = varied_pixels(_i);
    const size_t count = PIXELS - 1;
    for (gf_pixel_format to = 0; to <= GF_PIXEL_RGBA32F; to++) {
        for (gf_alpha_rule alpha = 0; alpha <= GF_ALPHA_DIVIDE; alpha++) {
            const void *scalar = converted(
                (gf_conversion){_i, to, alpha, GF_CPU_SCALAR}, pixels, count);
            const void *vector = converted(
                (gf_conversion){_i, to, alpha, GF_CPU_AVX2}, pixels, count);
            if (to == GF_PIXEL_RGBA32F)
                assert_equal_floats(scalar, vector, 4 * count);
            else
                ck_assert(!memcmp(scalar, vector, count * gf_pixel_bytes(to)));
        }
    }
}

TEST(only_nan_and_infinity_are_bad)
{
    uint16_t halves[] = {0x7BFF, 0xFBFF, 0, 1, 0x3C00, 0x3C00, 0x3C00, 0x3C00};
    const uint8_t *pixels = (const uint8_t *)halves;
    bool infinite;
    ck_assert_int_eq(
        gf_convert_find_bad(GF_FORMAT_RGBA16F, pixels, 2, &infinite), 2);
    halves[7] = 0xFE00;
    ck_assert_int_eq(
        gf_convert_find_bad(GF_FORMAT_RGBA16F, pixels, 2, &infinite), 1);
    ck_assert(!infinite);
}
