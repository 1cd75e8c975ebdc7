#include "media/ycbcr.h"

#include <math.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* Sums have five bits below the point. Luma is multiplied with seven such bits,
 * and chroma with eight; see scale(). */
typedef struct {
    int16_t black, luma, red_cr, green_cb, green_cr, blue_cb;
    /* Of 64, the share of the chroma sample before an even column, and of the
     * one after an odd column. */
    int16_t before, after;
} factors;

/* A row of the picture. Chroma is already blended between its two nearest rows,
 * is four times its size about zero, and has a sample beyond each end. */
typedef struct {
    const uint8_t *luma;
    const int16_t *cb, *cr;
    uint8_t *pixels;
} row;

static factors factors_of(const gf_ycbcr *coding)
{
    const double kr = coding->red_weight, kb = coding->blue_weight;
    const double kg = 1 - kr - kb;
    const double chroma = 2 * 4096 * (coding->full_range ? 1 : 255.0 / 224);
    return (factors){
        .black = coding->full_range ? 0 : 16,
        .luma = (int16_t)lround(8192 * (coding->full_range ? 1 : 255.0 / 219)),
        .red_cr = (int16_t)lround(chroma * (1 - kr)),
        .green_cb = (int16_t)lround(-chroma * (1 - kb) * kb / kg),
        .green_cr = (int16_t)lround(-chroma * (1 - kr) * kr / kg),
        .blue_cb = (int16_t)lround(chroma * (1 - kb)),
        .before = coding->centred ? 16 : 0,
        .after = coding->centred ? 16 : 32,
    };
}

/* What the instruction pmulhrsw does. */
static int scale(int value, int factor)
{
    return (value * factor + (1 << 14)) >> 15;
}

static uint8_t level(int sum)
{
    return (uint8_t)(sum < 0 ? 0 : sum >> 5 > 255 ? 255 : sum >> 5);
}

static void convert_scalar(const factors *k, row r, int first, int width)
{
    for (int x = first; x < width; x++) {
        const int i = x / 2, other = x % 2 ? i + 1 : i - 1;
        const int share = x % 2 ? k->after : k->before;
        const int cb = r.cb[i] * (64 - share) + r.cb[other] * share;
        const int cr = r.cr[i] * (64 - share) + r.cr[other] * share;
        const int y = scale((r.luma[x] - k->black) * 128, k->luma) + 16;
        uint8_t *pixel = r.pixels + (ptrdiff_t)x * 4;
        pixel[0] = level(y + scale(cr, k->red_cr));
        pixel[1] = level(y + scale(cb, k->green_cb) + scale(cr, k->green_cr));
        pixel[2] = level(y + scale(cb, k->blue_cb));
        pixel[3] = 255;
    }
}

static void blend_scalar(const uint8_t *near, const uint8_t *far, int first,
                         int count, int16_t *blended)
{
    for (int i = first; i < count; i++)
        blended[i] = (int16_t)(3 * near[i] + far[i] - 512);
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2")))

AVX2 static inline __m256i load(const void *at)
{
    return _mm256_loadu_si256(at);
}

AVX2 static inline __m256i scale_avx2(__m256i values, int16_t factor)
{
    return _mm256_mulhrs_epi16(values, _mm256_set1_epi16(factor));
}

AVX2 static inline __m256i between(const int16_t *chroma, int step,
                                   int16_t share)
{
    const __m256i own = load(chroma);
    return _mm256_add_epi16(
        _mm256_slli_epi16(own, 6),
        _mm256_mullo_epi16(_mm256_sub_epi16(load(chroma + step), own),
                           _mm256_set1_epi16(share)));
}

/* Gives the red, green and blue of 16 even or 16 odd columns. */
AVX2 static inline void convert_half(const factors *k, __m256i luma, __m256i cb,
                                     __m256i cr, __m256i rgb[3])
{
    luma = _mm256_sub_epi16(luma, _mm256_set1_epi16(k->black));
    const __m256i y = _mm256_add_epi16(
        scale_avx2(_mm256_slli_epi16(luma, 7), k->luma), _mm256_set1_epi16(16));
    const __m256i green = _mm256_add_epi16(scale_avx2(cb, k->green_cb),
                                           scale_avx2(cr, k->green_cr));
    rgb[0] =
        _mm256_srai_epi16(_mm256_add_epi16(y, scale_avx2(cr, k->red_cr)), 5);
    rgb[1] = _mm256_srai_epi16(_mm256_add_epi16(y, green), 5);
    rgb[2] =
        _mm256_srai_epi16(_mm256_add_epi16(y, scale_avx2(cb, k->blue_cb)), 5);
}

/* Clamps to bytes, and puts the columns back in order. */
AVX2 static inline __m256i weave(__m256i even, __m256i odd)
{
    const __m256i order = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
    return _mm256_shuffle_epi8(_mm256_packus_epi16(even, odd), order);
}

AVX2 static inline void store_eight(uint8_t *pixels, __m256i rg, __m256i ba)
{
    const __m256i low = _mm256_unpacklo_epi16(rg, ba);
    const __m256i high = _mm256_unpackhi_epi16(rg, ba);
    _mm256_storeu_si256((__m256i *)pixels,
                        _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((__m256i *)(pixels + 64),
                        _mm256_permute2x128_si256(low, high, 0x31));
}

/* These two return how many they have done. */
AVX2 static int convert_avx2(factors k, row r, int width)
{
    int x = 0;
    for (; x + 32 <= width; x += 32) {
        const __m256i luma = load(r.luma + x), opaque = _mm256_set1_epi8(-1);
        const int16_t *cb = r.cb + x / 2, *cr = r.cr + x / 2;
        __m256i even[3], odd[3];
        convert_half(&k, _mm256_and_si256(luma, _mm256_set1_epi16(0xFF)),
                     between(cb, -1, k.before), between(cr, -1, k.before),
                     even);
        convert_half(&k, _mm256_srli_epi16(luma, 8), between(cb, 1, k.after),
                     between(cr, 1, k.after), odd);
        const __m256i red = weave(even[0], odd[0]);
        const __m256i green = weave(even[1], odd[1]);
        const __m256i blue = weave(even[2], odd[2]);
        uint8_t *pixels = r.pixels + (ptrdiff_t)x * 4;
        store_eight(pixels, _mm256_unpacklo_epi8(red, green),
                    _mm256_unpacklo_epi8(blue, opaque));
        store_eight(pixels + 32, _mm256_unpackhi_epi8(red, green),
                    _mm256_unpackhi_epi8(blue, opaque));
    }
    return x;
}

AVX2 static int blend_avx2(const uint8_t *near, const uint8_t *far, int count,
                           int16_t *blended)
{
    int i = 0;
    for (; i + 16 <= count; i += 16) {
        const __m256i a =
            _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(near + i)));
        const __m256i b =
            _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(far + i)));
        _mm256_storeu_si256(
            (__m256i *)(blended + i),
            _mm256_add_epi16(_mm256_mullo_epi16(a, _mm256_set1_epi16(3)),
                             _mm256_sub_epi16(b, _mm256_set1_epi16(512))));
    }
    return i;
}
#endif

static void blend(gf_cpu cpu, const uint8_t *near, const uint8_t *far,
                  int count, int16_t *blended)
{
    int done = 0;
#ifdef __x86_64__
    if (cpu & GF_CPU_AVX2)
        done = blend_avx2(near, far, count, blended);
#endif
    (void)cpu;
    blend_scalar(near, far, done, count, blended);
    blended[-1] = blended[0];
    blended[count] = blended[count - 1];
}

size_t gf_ycbcr_bytes(int width, int height)
{
    return (size_t)width * (size_t)height +
           2 * (size_t)((width + 1) / 2) * (size_t)((height + 1) / 2);
}

void gf_ycbcr_convert(gf_cpu cpu, const gf_ycbcr *coding, const uint8_t *planes,
                      int height, int first_row, const gf_image *image)
{
    const factors k = factors_of(coding);
    const int width = image->width, across = (width + 1) / 2;
    const ptrdiff_t down = (height + 1) / 2;
    const uint8_t *cb = planes + (ptrdiff_t)width * height;
    const uint8_t *cr = cb + across * down;
    int16_t *chroma =
        gf_memory_require(calloc(2 * ((size_t)across + 2), sizeof *chroma));
    int16_t *cb_row = chroma + 1, *cr_row = chroma + across + 3;
    for (int y = first_row; y < first_row + image->height; y++) {
        const ptrdiff_t near = y / 2, other = y % 2 ? near + 1 : near - 1;
        const ptrdiff_t far = other < 0 || other == down ? near : other;
        blend(cpu, cb + near * across, cb + far * across, across, cb_row);
        blend(cpu, cr + near * across, cr + far * across, across, cr_row);
        const row r = {planes + (ptrdiff_t)y * width, cb_row, cr_row,
                       gf_image_row(image, y - first_row)};
        int done = 0;
#ifdef __x86_64__
        if (cpu & GF_CPU_AVX2)
            done = convert_avx2(k, r, width);
#endif
        convert_scalar(&k, r, done, width);
    }
    free(chroma);
}

static uint16_t deep_level(float value)
{
    return (uint16_t)(value < 0 ? 0 : value > 65535 ? 65535 : value + 0.5F);
}

void gf_ycbcr_convert_deep(const gf_ycbcr *coding, const uint16_t *planes,
                           int height, int first_row, const gf_image *image)
{
    /* Ten bits reach this once they are shifted up. */
    enum { FULL = 1023 << 6 };
    const float kr = (float)coding->red_weight, kb = (float)coding->blue_weight;
    const float black = coding->full_range ? 0 : 16 << 8;
    const float luma =
        65535.0F / (coding->full_range ? (float)FULL : 219.0F * 256);
    const float chroma =
        2 * 65535.0F / (coding->full_range ? (float)FULL : 224.0F * 256);
    const ptrdiff_t area = (ptrdiff_t)image->width * height;
    planes += (ptrdiff_t)image->width * first_row;
    for (int row_index = 0; row_index < image->height; row_index++) {
        uint16_t *pixel = (uint16_t *)gf_image_row(image, row_index);
        for (int x = 0; x < image->width; x++, planes++, pixel += 4) {
            const float y = ((float)planes[0] - black) * luma;
            const float blue =
                (float)(planes[area] - 32768) * chroma * (1 - kb);
            const float red =
                (float)(planes[2 * area] - 32768) * chroma * (1 - kr);
            pixel[0] = deep_level(y + red);
            pixel[1] = deep_level(y - (kr * red + kb * blue) / (1 - kr - kb));
            pixel[2] = deep_level(y + blue);
            pixel[3] = planes[3 * area] >= FULL ? 65535 : planes[3 * area];
        }
    }
}
