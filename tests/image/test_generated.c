#include "image/noise.h"
#include "image/test_card.h"
#include "support/bitmap.h"
#include "support/picture.h"

#include <stdlib.h>
#include <xxhash.h>

static const gf_noise_desc clouds = {4, 4, 0.5, {1, 2, 3, 4}};

static gf_image perlin(int width, int height, int slices,
                       gf_pixel_format format, gf_noise_desc desc)
{
    gf_image image = test_bitmap_static(width, height * slices, format, 0);
    ck_assert(gf_noise_perlin(&image, slices, &desc, &(gf_diags){0}));
    return image;
}

/* The mean difference in red between two runs of pixels. */
static double step(const uint8_t *a, const uint8_t *b, int count,
                   ptrdiff_t stride)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += abs(a[i * stride] - b[i * stride]);
    return sum / count;
}

TEST(each_channel_spans_the_full_range)
{
    const gf_image image = perlin(96, 40, 1, GF_PIXEL_RGBA16, clouds);
    for (int c = 0; c < 4; c++) {
        bool lowest = false, highest = false;
        for (int i = c; i < 4 * 96 * 40; i += 4) {
            lowest |= ((const uint16_t *)image.top_row)[i] == 0;
            highest |= ((const uint16_t *)image.top_row)[i] == 65535;
        }
        ck_assert(lowest && highest);
    }
}

TEST(noise_has_no_seam_along_any_axis)
{
    enum { N = 48 };
    const gf_image image =
        perlin(N, N, N, GF_PIXEL_RGBA8, (gf_noise_desc){1, 3, 0.5, {7}});
    const uint8_t *first = image.top_row;
    const ptrdiff_t strides[3] = {4, (ptrdiff_t)4 * N, (ptrdiff_t)4 * N * N};
    for (int axis = 0; axis < 3; axis++) {
        const ptrdiff_t along = strides[axis], across = strides[(axis + 1) % 3];
        const double seam = step(first, first + (N - 1) * along, N, across);
        ck_assert_double_lt(seam, 16);
        ck_assert_double_gt(step(first, first + N / 6 * along, N, across),
                            seam);
    }
}

TEST(a_channel_follows_its_own_seed_alone)
{
    const gf_image a = perlin(64, 64, 1, GF_PIXEL_RGBA8, clouds);
    const gf_image b = perlin(64, 64, 1, GF_PIXEL_RGBA8,
                              (gf_noise_desc){4, 4, 0.5, {9, 1, 9, 9}});
    ck_assert_double_eq(step(a.top_row, b.top_row + 1, 64 * 64, 4), 0);
    ck_assert_double_gt(step(a.top_row, b.top_row, 64 * 64, 4), 20);
}

static uint32_t fingerprint(gf_image image)
{
    return XXH32(image.top_row, image.height * image.stride_bytes, 0);
}

/* Users' goldens hold these pixels. The first is large enough for threads. */
TEST(generated_pictures_never_change)
{
    gf_image card = test_bitmap(160, 90, 0);
    gf_test_card(&card, 13);
    ck_assert_str_eq(
        test_format("%08x %08x %08x %08x",
                    fingerprint(perlin(640, 480, 1, GF_PIXEL_RGBA8, clouds)),
                    fingerprint(perlin(16, 16, 16, GF_PIXEL_RGBA8, clouds)),
                    fingerprint(test_bitmap_static(16, 16, GF_PIXEL_RGBA8, 1)),
                    fingerprint(card)),
        "fd0585d6 f2896a52 0fc53ce1 7b61d247");
}

TEST(test_cards_are_opaque_and_plainly_different)
{
    gf_image cards[6];
    for (int i = 0; i < 6; i++) {
        cards[i] = test_bitmap(64, 48, 0);
        gf_test_card(&cards[i], i);
        ck_assert_int_eq(test_pixel(&cards[i], 63, 47)[3], 255);
        for (int other = 0; other < i; other++) {
            double apart = 0;
            for (int c = 0; c < 3; c++)
                apart += step(cards[i].top_row + c, cards[other].top_row + c,
                              64 * 48, 4);
            ck_assert_double_gt(apart, 60);
        }
    }
}
