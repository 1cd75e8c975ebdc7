#include "image/png_unfilter.h"

#include "image/vector.h"

static void unfilter_scalar(const gf_png_row *row, size_t x, uint8_t *pixels)
{
    for (; x < row->width; x++) {
        pixels[4 * x + 3] = 255;
        for (size_t c = 0, i = 4 * x; c < row->channels; c++, i++) {
            const uint8_t guess =
                gf_png_predict(row->filter, x ? pixels[i - 4] : 0,
                               row->above[i], x ? row->above[i - 4] : 0);
            pixels[i] =
                (uint8_t)(row->residuals[row->channels * x + c] + guess);
        }
    }
}

#ifdef __x86_64__
#include <immintrin.h>

/* The pixel to the left, and the one above it. */
typedef struct {
    __m128i left, corner;
} neighbours;

/* Four pixels as a prefix sum. `left` holds its pixel four times. */
GF_AVX2 GF_INLINE __m128i undo_sub(__m128i residuals, neighbours *near)
{
    __m128i sum = _mm_add_epi8(residuals, _mm_slli_si128(residuals, 4));
    sum = _mm_add_epi8(_mm_add_epi8(sum, _mm_slli_si128(sum, 8)), near->left);
    near->left = _mm_shuffle_epi32(sum, 0xFF);
    return sum;
}

/* One pixel in 16-bit lanes. Each waits for the one before, so what counts is
 * the chain from `left` to `left`: this form of Paeth has five steps in it. The
 * corner wins only where its mirror image lies between left and up. */
GF_AVX2 GF_INLINE __m128i undo_pixel(gf_png_filter filter, __m128i residual,
                                     __m128i up, neighbours *near)
{
    const __m128i left = near->left, corner = near->corner;
    __m128i guess = _mm_srli_epi16(_mm_add_epi16(left, up), 1);
    if (filter == GF_PNG_FILTER_PAETH) {
        __m128i known =
            _mm_sub_epi16(_mm_mullo_epi16(corner, _mm_set1_epi16(3)), up);
        __asm__("" : "+x"(known)); /* or it is reordered into the chain */
        const __m128i mirror = _mm_sub_epi16(known, left);
        const __m128i low = _mm_min_epi16(left, up);
        const __m128i high = _mm_max_epi16(left, up);
        guess = _mm_blendv_epi8(
            high, _mm_blendv_epi8(low, corner, _mm_cmpgt_epi16(high, mirror)),
            _mm_cmpgt_epi16(mirror, low));
    }
    near->corner = up;
    return near->left = _mm_add_epi8(guess, residual);
}

GF_AVX2 GF_INLINE __m128i undo_pair(gf_png_filter filter, __m128i residuals,
                                    __m128i up, neighbours *near)
{
    const __m128i first = undo_pixel(filter, residuals, up, near);
    return _mm_unpacklo_epi64(first,
                              undo_pixel(filter, _mm_srli_si128(residuals, 8),
                                         _mm_srli_si128(up, 8), near));
}

GF_AVX2 GF_INLINE __m128i undo_four(gf_png_filter filter, __m128i residuals,
                                    __m128i up, neighbours *near)
{
    if (filter == GF_PNG_FILTER_NONE)
        return residuals;
    if (filter == GF_PNG_FILTER_UP)
        return _mm_add_epi8(residuals, up);
    if (filter == GF_PNG_FILTER_SUB)
        return undo_sub(residuals, near);
    const __m128i zero = _mm_setzero_si128();
    /* Flat areas: where left equals the corner, Paeth picks up. */
    if (filter == GF_PNG_FILTER_PAETH &&
        _mm_testz_si128(residuals, residuals) &&
        (_mm_movemask_epi8(_mm_cmpeq_epi16(near->left, near->corner)) & 0xFF) ==
            0xFF) {
        near->left = near->corner =
            _mm_cvtepu8_epi16(_mm_shuffle_epi32(up, 0xFF));
        return up;
    }
    const __m128i first = undo_pair(filter, _mm_unpacklo_epi8(residuals, zero),
                                    _mm_unpacklo_epi8(up, zero), near);
    return _mm_packus_epi16(
        first, undo_pair(filter, _mm_unpackhi_epi8(residuals, zero),
                         _mm_unpackhi_epi8(up, zero), near));
}

/* Returns how many pixels it did. */
GF_AVX2 GF_INLINE size_t undo_row(gf_png_filter filter, gf_png_row row,
                                  uint8_t *pixels)
{
    const __m128i spread = row.channels == 3
                               ? _mm_setr_epi8(0, 1, 2, -1, 3, 4, 5, -1, 6, 7,
                                               8, -1, 9, 10, 11, -1)
                               : _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
                                               11, 12, 13, 14, 15);
    const __m128i alpha = _mm_set1_epi32(row.channels == 3 ? -0x1000000 : 0);
    neighbours near = {0};
    size_t x = 0;
    for (; x + 4 <= row.width; x += 4) {
        const __m128i residuals = _mm_shuffle_epi8(
            _mm_loadu_si128(
                (const __m128i *)(row.residuals + row.channels * x)),
            spread);
        const __m128i up =
            _mm_loadu_si128((const __m128i *)(row.above + 4 * x));
        _mm_storeu_si128(
            (__m128i *)(pixels + 4 * x),
            _mm_or_si128(undo_four(filter, residuals, up, &near), alpha));
    }
    return x;
}

GF_AVX2 static size_t unfilter_avx2(const gf_png_row *row, uint8_t *pixels)
{
    switch (row->filter) { /* a loop of its own for each */
    case GF_PNG_FILTER_SUB:
        return undo_row(GF_PNG_FILTER_SUB, *row, pixels);
    case GF_PNG_FILTER_UP:
        return undo_row(GF_PNG_FILTER_UP, *row, pixels);
    case GF_PNG_FILTER_AVERAGE:
        return undo_row(GF_PNG_FILTER_AVERAGE, *row, pixels);
    case GF_PNG_FILTER_PAETH:
        return undo_row(GF_PNG_FILTER_PAETH, *row, pixels);
    default:
        return undo_row(GF_PNG_FILTER_NONE, *row, pixels);
    }
}
#endif

void gf_png_unfilter_row(gf_cpu cpu, const gf_png_row *row, uint8_t *pixels)
{
    size_t done = 0;
#ifdef __x86_64__
    if (cpu & GF_CPU_AVX2)
        done = unfilter_avx2(row, pixels);
#endif
    (void)cpu;
    unfilter_scalar(row, done, pixels);
}
