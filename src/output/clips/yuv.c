#include "output/clips/yuv.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* BT.709's matrix, times 219/255 for luma and 224/255 for chroma, in 15 bits.
 * Chroma's rows sum to zero, so that grey stays grey. */
enum { Y_R = 5983, Y_G = 20127, Y_B = 2032 };
enum { CB_R = -3298, CB_G = -11094, CB_B = 14392 };
enum { CR_R = 14392, CR_G = -13072, CR_B = -1320 };

/* Chroma is taken of the sum of four pixels. The offsets include rounding. */
enum {
    LUMA_SHIFT = 15,
    CHROMA_SHIFT = LUMA_SHIFT + 2,
    LUMA_OFFSET = (16 << LUMA_SHIFT) + (1 << (LUMA_SHIFT - 1)),
    CHROMA_OFFSET = (128 << CHROMA_SHIFT) + (1 << (CHROMA_SHIFT - 1)),
};

/* Two rows of pixels and what they become. At an odd edge, both are one. */
typedef struct {
    const uint8_t *pixels[2];
    uint8_t *luma[2], *cb, *cr;
    size_t width, luma_width;
} row_pair;

static void convert_scalar(const row_pair *rows, size_t from_x)
{
    for (size_t x = from_x; x < rows->width; x += 2) {
        int r = 0, g = 0, b = 0;
        for (size_t corner = 0; corner < 4; corner++) {
            const size_t row = corner / 2, column = x + corner % 2;
            const uint8_t *p =
                rows->pixels[row] + 4 * (column < rows->width ? column : x);
            if (column < rows->luma_width)
                rows->luma[row][column] =
                    (uint8_t)((Y_R * p[0] + Y_G * p[1] + Y_B * p[2] +
                               LUMA_OFFSET) >>
                              LUMA_SHIFT);
            r += p[0];
            g += p[1];
            b += p[2];
        }
        rows->cb[x / 2] =
            (uint8_t)((CB_R * r + CB_G * g + CB_B * b + CHROMA_OFFSET) >>
                      CHROMA_SHIFT);
        rows->cr[x / 2] =
            (uint8_t)((CR_R * r + CR_G * g + CR_B * b + CHROMA_OFFSET) >>
                      CHROMA_SHIFT);
    }
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

/* Eight pixels, with two 16-bit channels in each lane of each member. */
typedef struct {
    __m256i red_blue, green_alpha;
} channels;

AVX2 static inline channels load_channels(const uint8_t *pixels)
{
    const __m256i packed = _mm256_loadu_si256((const __m256i *)pixels);
    return (channels){_mm256_and_si256(packed, _mm256_set1_epi16(0xFF)),
                      _mm256_srli_epi16(packed, 8)};
}

AVX2 static inline __m256i weighted_sum(channels pixels, int r, int g, int b,
                                        int offset, int shift)
{
    const __m256i red_blue = _mm256_madd_epi16(
        pixels.red_blue, _mm256_set1_epi32(b * 0x10000 + (r & 0xFFFF)));
    const __m256i green =
        _mm256_madd_epi16(pixels.green_alpha, _mm256_set1_epi32(g & 0xFFFF));
    return _mm256_srai_epi32(_mm256_add_epi32(_mm256_add_epi32(red_blue, green),
                                              _mm256_set1_epi32(offset)),
                             shift);
}

AVX2 static inline __m256i luma_words(channels left, channels right)
{
    return _mm256_packs_epi32(
        weighted_sum(left, Y_R, Y_G, Y_B, LUMA_OFFSET, LUMA_SHIFT),
        weighted_sum(right, Y_R, Y_G, Y_B, LUMA_OFFSET, LUMA_SHIFT));
}

/* Sums the 2 by 2 blocks of 16 columns, and puts them back in order. */
AVX2 static inline __m256i sum_blocks(__m256i top_left, __m256i top_right,
                                      __m256i low_left, __m256i low_right)
{
    return _mm256_permute4x64_epi64(
        _mm256_hadd_epi32(_mm256_add_epi16(top_left, low_left),
                          _mm256_add_epi16(top_right, low_right)),
        0xD8);
}

/* Packs to bytes, undoing the way that packing interleaves the two halves. */
AVX2 static inline __m256i to_bytes(__m256i first, __m256i second)
{
    return _mm256_permutevar8x32_epi32(
        _mm256_packus_epi16(first, second),
        _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

/* Returns how many columns it did. */
AVX2 static size_t convert_avx2(const row_pair rows)
{
    size_t x = 0;
    for (; x + 16 <= rows.width; x += 16) {
        const channels a = load_channels(rows.pixels[0] + 4 * x);
        const channels b = load_channels(rows.pixels[0] + 4 * x + 32);
        const channels c = load_channels(rows.pixels[1] + 4 * x);
        const channels d = load_channels(rows.pixels[1] + 4 * x + 32);
        _mm256_storeu2_m128i((__m128i *)(rows.luma[1] + x),
                             (__m128i *)(rows.luma[0] + x),
                             to_bytes(luma_words(a, b), luma_words(c, d)));

        const channels sums = {
            sum_blocks(a.red_blue, b.red_blue, c.red_blue, d.red_blue),
            sum_blocks(a.green_alpha, b.green_alpha, c.green_alpha,
                       d.green_alpha)};
        const __m256i words = _mm256_packs_epi32(
            weighted_sum(sums, CB_R, CB_G, CB_B, CHROMA_OFFSET, CHROMA_SHIFT),
            weighted_sum(sums, CR_R, CR_G, CR_B, CHROMA_OFFSET, CHROMA_SHIFT));
        const __m128i chroma = _mm256_castsi256_si128(to_bytes(words, words));
        _mm_storeu_si64(rows.cb + x / 2, chroma);
        _mm_storeu_si64(rows.cr + x / 2, _mm_srli_si128(chroma, 8));
    }
    return x;
}
#endif

static void convert_rows(gf_cpu cpu, const row_pair *rows)
{
    size_t done = 0;
#ifdef __x86_64__
    if (cpu & GF_CPU_AVX2)
        done = convert_avx2(*rows);
#endif
    (void)cpu;
    convert_scalar(rows, done);
}

static void lay_over_black(gf_image *image)
{
    for (int y = 0; y < image->height; y++) {
        uint8_t *pixel = gf_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += 4) {
            for (int c = 0; c < 3; c++)
                pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        }
    }
}

static int at_most(int value, int limit)
{
    return value < limit ? value : limit;
}

static void copy_alpha(const gf_image *image, gf_size size, uint8_t *plane)
{
    for (int y = 0; y < size.height; y++) {
        const uint8_t *row = gf_image_row(image, at_most(y, image->height - 1));
        for (int x = 0; x < size.width; x++)
            *plane++ = row[4 * at_most(x, image->width - 1) + 3];
    }
}

static size_t luma_bytes(gf_size size)
{
    return (size_t)size.width * (size_t)size.height;
}

static size_t chroma_bytes(gf_size size)
{
    return luma_bytes((gf_size){(size.width + 1) / 2, (size.height + 1) / 2});
}

size_t gf_yuv_bytes(gf_yuv_layout layout)
{
    return luma_bytes(layout.size) * (layout.alpha ? 2 : 1) +
           2 * chroma_bytes(layout.size);
}

void gf_yuv_convert(gf_cpu cpu, gf_image *image, gf_yuv_layout layout,
                    uint8_t *planes)
{
    const gf_size size = layout.size;
    row_pair rows = {.cb = planes + luma_bytes(size),
                     .cr = planes + luma_bytes(size) + chroma_bytes(size),
                     .width = (size_t)image->width,
                     .luma_width = (size_t)size.width};
    if (layout.alpha)
        copy_alpha(image, size, rows.cr + chroma_bytes(size));
    else if (!image->opaque)
        lay_over_black(image);

    for (int y = 0; y < size.height; y += 2) {
        for (int i = 0; i < 2; i++) {
            rows.pixels[i] =
                gf_image_row(image, at_most(y + i, image->height - 1));
            rows.luma[i] = planes + (size_t)at_most(y + i, size.height - 1) *
                                        rows.luma_width;
        }
        convert_rows(cpu, &rows);
        rows.cb += (size.width + 1) / 2;
        rows.cr += (size.width + 1) / 2;
    }
}
