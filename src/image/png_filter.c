#include "image/png_filter.h"

#include "image/vector.h"

#include <string.h>

/* Before a packed row, zeros stand for the pixel to its left. After it, there
 * is room for a vector. */
enum { MARGIN = 32 };

#ifdef __x86_64__
#include <immintrin.h>

#define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

/* Each returns how much it did, and leaves the rest to the scalar twin. */

GF_AVX2 static size_t drop_alpha_avx2(const uint8_t *pixels, size_t count,
                                      uint8_t *packed)
{
    const __m256i within_lanes = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1));
    const __m256i across_lanes = _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 7, 7);
    size_t x = 0;
    for (; x + 8 <= count; x += 8) {
        const __m256i rgb =
            _mm256_shuffle_epi8(LOAD(pixels + 4 * x), within_lanes);
        _mm256_storeu_si256((__m256i *)(packed + 3 * x),
                            _mm256_permutevar8x32_epi32(rgb, across_lanes));
    }
    return x;
}

/* Stays within 8 bits. If left and up lie on one side of the corner, the corner
 * is the farthest; else its distance is the gap between the other two. */
GF_AVX2 GF_INLINE __m256i paeth_avx2(__m256i left, __m256i up, __m256i corner)
{
    const __m256i up_below = _mm256_subs_epu8(corner, up);
    const __m256i left_below = _mm256_subs_epu8(corner, left);
    const __m256i from_left =
        _mm256_or_si256(up_below, _mm256_subs_epu8(up, corner));
    const __m256i from_up =
        _mm256_or_si256(left_below, _mm256_subs_epu8(left, corner));
    const __m256i zero = _mm256_setzero_si256();
    const __m256i same_side = _mm256_cmpeq_epi8(
        _mm256_cmpeq_epi8(up_below, zero), _mm256_cmpeq_epi8(left_below, zero));
    const __m256i nearest = _mm256_min_epu8(from_left, from_up);
    const __m256i from_corner = _mm256_or_si256(
        same_side,
        _mm256_sub_epi8(_mm256_max_epu8(from_left, from_up), nearest));
    const __m256i side =
        _mm256_blendv_epi8(up, left, _mm256_cmpeq_epi8(nearest, from_left));
    return _mm256_blendv_epi8(
        corner, side,
        _mm256_cmpeq_epi8(_mm256_min_epu8(nearest, from_corner), nearest));
}

GF_AVX2 GF_INLINE __m256i predict_avx2(gf_png_filter filter, __m256i left,
                                       __m256i up, __m256i corner)
{
    if (filter == GF_PNG_FILTER_PAETH)
        return paeth_avx2(left, up, corner);
    if (filter == GF_PNG_FILTER_AVERAGE) /* the instruction rounds up */
        return _mm256_sub_epi8(
            _mm256_avg_epu8(left, up),
            _mm256_and_si256(_mm256_xor_si256(left, up), _mm256_set1_epi8(1)));
    return filter == GF_PNG_FILTER_SUB  ? left
           : filter == GF_PNG_FILTER_UP ? up
                                        : _mm256_setzero_si256();
}

GF_AVX2 GF_INLINE size_t filter_blocks(gf_png_filter filter, const uint8_t *row,
                                       const uint8_t *above, size_t size,
                                       size_t pixel_bytes, uint8_t *residuals)
{
    size_t i = 0;
    for (; i + 32 <= size; i += 32) {
        const __m256i guess =
            predict_avx2(filter, LOAD(row + i - pixel_bytes), LOAD(above + i),
                         LOAD(above + i - pixel_bytes));
        _mm256_storeu_si256((__m256i *)(residuals + i),
                            _mm256_sub_epi8(LOAD(row + i), guess));
    }
    return i;
}

GF_AVX2 static size_t filter_avx2(gf_png_filter filter, const uint8_t *row,
                                  const uint8_t *above, size_t size,
                                  size_t pixel_bytes, uint8_t *residuals)
{
    if (filter == GF_PNG_FILTER_PAETH) /* frames get a loop of their own */
        return filter_blocks(GF_PNG_FILTER_PAETH, row, above, size, pixel_bytes,
                             residuals);
    return filter_blocks(filter, row, above, size, pixel_bytes, residuals);
}
#endif

static size_t file_pixel_bytes(const gf_image *image)
{
    return gf_pixel_bytes(image->format) / 4 * (image->opaque ? 3 : 4);
}

static void drop_alpha(gf_cpu cpu, const uint8_t *pixels, size_t count,
                       uint8_t *packed)
{
    size_t x = 0;
#ifdef __x86_64__
    if (cpu & GF_CPU_AVX2)
        x = drop_alpha_avx2(pixels, count, packed);
#endif
    (void)cpu;
    for (; x < count; x++)
        memcpy(packed + 3 * x, pixels + 4 * x, 4);
}

static void pack_deep(const uint16_t *pixels, size_t count, size_t channels,
                      uint8_t *packed)
{
    for (size_t x = 0; x < count; x++) {
        for (size_t c = 0; c < channels; c++) {
            *packed++ = (uint8_t)(pixels[4 * x + c] >> 8);
            *packed++ = (uint8_t)pixels[4 * x + c];
        }
    }
}

static void pack_row(gf_cpu cpu, const gf_image *image, int y, uint8_t *packed)
{
    const uint8_t *pixels = gf_image_row(image, y);
    const size_t count = (size_t)image->width;
    if (image->format == GF_PIXEL_RGBA16)
        pack_deep((const uint16_t *)pixels, count, image->opaque ? 3 : 4,
                  packed);
    else if (image->opaque)
        drop_alpha(cpu, pixels, count, packed);
    else
        memcpy(packed, pixels, 4 * count);
}

static void subtract_predictions(gf_cpu cpu, gf_png_filter filter,
                                 const uint8_t *row, const uint8_t *above,
                                 size_t size, size_t pixel_bytes,
                                 uint8_t *residuals)
{
    size_t i = 0;
#ifdef __x86_64__
    if (cpu & GF_CPU_AVX2)
        i = filter_avx2(filter, row, above, size, pixel_bytes, residuals);
#endif
    (void)cpu;
    const uint8_t *left = row - pixel_bytes, *corner = above - pixel_bytes;
    for (; i < size; i++)
        residuals[i] = (uint8_t)(row[i] - gf_png_predict(filter, left[i],
                                                         above[i], corner[i]));
}

size_t gf_png_row_bytes(const gf_image *image)
{
    return 1 + (size_t)image->width * file_pixel_bytes(image);
}

size_t gf_png_filterer_bytes(const gf_image *image)
{
    return 2 * ((gf_png_row_bytes(image) / MARGIN + 4) * MARGIN);
}

gf_png_filterer gf_png_filterer_start(const gf_image *image, gf_cpu cpu,
                                      uint8_t *scratch)
{
    const size_t size = gf_png_filterer_bytes(image);
    memset(scratch, 0, size);
    uint8_t *row = scratch + MARGIN + -(uintptr_t)scratch % MARGIN;
    return (gf_png_filterer){image, cpu, row, row + size / 2, -1};
}

static void step_to(gf_png_filterer *rows, int y)
{
    uint8_t *spare = rows->above;
    rows->above = rows->row;
    rows->row = spare;
    rows->y = y;
    if (y < 0)
        memset(spare, 0, gf_png_row_bytes(rows->image));
    else
        pack_row(rows->cpu, rows->image, y, spare);
}

void gf_png_filter_row(gf_png_filterer *rows, int y, gf_png_filter filter,
                       uint8_t *filtered)
{
    if (rows->y != y && rows->y != y - 1)
        step_to(rows, y - 1);
    if (rows->y != y)
        step_to(rows, y);
    filtered[0] = (uint8_t)filter;
    subtract_predictions(rows->cpu, filter, rows->row, rows->above,
                         gf_png_row_bytes(rows->image) - 1,
                         file_pixel_bytes(rows->image), filtered + 1);
}
