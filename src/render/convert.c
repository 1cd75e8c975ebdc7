#include "render/convert.h"

#include "image/half.h"
#include "image/srgb.h"

#include <math.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

static float clamp(float v)
{
    return v > 0 ? (v < 1 ? v : 1) : 0;
}

static void load_pixel(gf_format format, const uint8_t *from, float pixel[4])
{
    uint16_t shorts[4];
    switch (format) {
    case GF_FORMAT_RGBA32F:
        memcpy(pixel, from, 4 * sizeof *pixel);
        return;
    case GF_FORMAT_RGBA16F:
    case GF_FORMAT_RGBA16:
        memcpy(shorts, from, sizeof shorts);
        for (int i = 0; i < 4; i++)
            pixel[i] = format == GF_FORMAT_RGBA16F ? gf_half_to_float(shorts[i])
                                                   : (float)shorts[i] / 65535;
        return;
    default:
        for (int i = 0; i < 4; i++)
            pixel[i] = (float)from[i] / 255;
    }
}

/* The product is never negative, so adding a half rounds it. */
static unsigned quantise(float v, float maximum)
{
    const float scaled = clamp(v) * maximum + 0.5F;
    return (unsigned)scaled;
}

static void store_pixel(gf_pixel_format format, const float pixel[4],
                        uint8_t *to)
{
    uint16_t shorts[4];
    switch (format) {
    case GF_PIXEL_RGBA32F:
        memcpy(to, pixel, 4 * sizeof *pixel);
        return;
    case GF_PIXEL_RGBA16:
        for (int i = 0; i < 4; i++)
            shorts[i] = (uint16_t)quantise(pixel[i], 65535);
        memcpy(to, shorts, sizeof shorts);
        return;
    case GF_PIXEL_RGBA8:
        for (int i = 0; i < 4; i++)
            to[i] = (uint8_t)quantise(pixel[i], 255);
    }
}

/* An sRGB target is blended in linear light, so that is where alpha comes out.
 */
static void divide_out_alpha(float pixel[4], bool srgb)
{
    const float alpha = pixel[3] = clamp(pixel[3]);
    for (int i = 0; alpha < 1 && i < 3; i++) {
        if (alpha == 0)
            pixel[i] = 0;
        else if (srgb)
            pixel[i] =
                (float)gf_srgb_from_linear(gf_srgb_to_linear(pixel[i]) / alpha);
        else
            pixel[i] /= alpha;
    }
}

static void convert_integers(const gf_conversion *conversion,
                             const uint8_t *from, uint8_t *to, size_t count)
{
    const float white = conversion->to == GF_PIXEL_RGBA8    ? 255.0F
                        : conversion->to == GF_PIXEL_RGBA16 ? 65535.0F
                                                            : 1.0F;
    for (size_t i = 0; i < count; i++) {
        uint32_t words[4];
        float pixel[4];
        memcpy(words, from + i * sizeof words, sizeof words);
        for (int c = 0; c < 4; c++)
            pixel[c] = (conversion->from == GF_FORMAT_RGBA32I
                            ? (float)(int32_t)words[c]
                            : (float)words[c]) /
                       white;
        if (conversion->alpha == GF_ALPHA_OPAQUE)
            pixel[3] = 1;
        store_pixel(conversion->to, pixel,
                    to + i * gf_pixel_bytes(conversion->to));
    }
}

static void convert_scalar(const gf_conversion *conversion, const uint8_t *from,
                           uint8_t *to, size_t count)
{
    const size_t from_bytes = gf_format_bytes(conversion->from);
    const size_t to_bytes = gf_pixel_bytes(conversion->to);
    for (size_t i = 0; i < count; i++) {
        float pixel[4];
        load_pixel(conversion->from, from + i * from_bytes, pixel);
        if (conversion->alpha == GF_ALPHA_OPAQUE)
            pixel[3] = 1;
        else if (conversion->alpha == GF_ALPHA_DIVIDE)
            divide_out_alpha(pixel, conversion->from == GF_FORMAT_SRGB8);
        store_pixel(conversion->to, pixel, to + i * to_bytes);
    }
}

#ifdef __x86_64__
#define AVX2 __attribute__((target("avx2,f16c")))

/* These handle two pixels. */
AVX2 static __m256 load_avx2(gf_format format, const uint8_t *from)
{
    if (format == GF_FORMAT_RGBA32F)
        return _mm256_loadu_ps((const float *)from);
    if (format == GF_FORMAT_RGBA16F)
        return _mm256_cvtph_ps(_mm_loadu_si128((const __m128i *)from));
    const bool wide = format == GF_FORMAT_RGBA16;
    const __m256i integers =
        wide ? _mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)from))
             : _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from));
    return _mm256_div_ps(_mm256_cvtepi32_ps(integers),
                         _mm256_set1_ps(wide ? 65535 : 255));
}

/* The maximum yields its second operand for a NaN. */
AVX2 static __m256 clamp_avx2(__m256 v)
{
    return _mm256_min_ps(_mm256_max_ps(v, _mm256_setzero_ps()),
                         _mm256_set1_ps(1));
}

AVX2 static __m256 apply_alpha_avx2(gf_alpha_rule rule, __m256 pixels)
{
    enum { ALPHA_LANES = 0x88 };
    if (rule == GF_ALPHA_KEEP)
        return pixels;
    if (rule == GF_ALPHA_OPAQUE)
        return _mm256_blend_ps(pixels, _mm256_set1_ps(1), ALPHA_LANES);
    const __m256 alpha = clamp_avx2(_mm256_permute_ps(pixels, 0xFF));
    const __m256 seen = _mm256_cmp_ps(alpha, _mm256_setzero_ps(), _CMP_GT_OQ);
    return _mm256_blend_ps(_mm256_and_ps(_mm256_div_ps(pixels, alpha), seen),
                           alpha, ALPHA_LANES);
}

AVX2 static void store_avx2(gf_pixel_format format, __m256 pixels, uint8_t *to)
{
    if (format == GF_PIXEL_RGBA32F) {
        _mm256_storeu_ps((float *)to, pixels);
        return;
    }
    const bool wide = format == GF_PIXEL_RGBA16;
    const __m256 scaled =
        _mm256_mul_ps(clamp_avx2(pixels), _mm256_set1_ps(wide ? 65535 : 255));
    const __m256i integers =
        _mm256_cvttps_epi32(_mm256_add_ps(scaled, _mm256_set1_ps(0.5F)));
    const __m128i shorts =
        _mm_packus_epi32(_mm256_castsi256_si128(integers),
                         _mm256_extracti128_si256(integers, 1));
    if (wide)
        _mm_storeu_si128((__m128i *)to, shorts);
    else
        _mm_storel_epi64((__m128i *)to, _mm_packus_epi16(shorts, shorts));
}

AVX2 static void convert_avx2(const gf_conversion *conversion,
                              const uint8_t *from, uint8_t *to, size_t count)
{
    const gf_conversion c = *conversion;
    const size_t from_bytes = gf_format_bytes(c.from);
    const size_t to_bytes = gf_pixel_bytes(c.to);
    for (; count >= 2; count -= 2, from += 2 * from_bytes, to += 2 * to_bytes)
        store_avx2(c.to, apply_alpha_avx2(c.alpha, load_avx2(c.from, from)),
                   to);
    convert_scalar(conversion, from, to, count);
}
#endif

/* The compiler's own vectors, which every processor has at this width. */
static void make_opaque(const uint8_t *from, uint8_t *to, size_t count)
{
    typedef uint8_t four_pixels __attribute__((vector_size(16)));
    const four_pixels alpha = {0, 0, 0, 255, 0, 0, 0, 255,
                               0, 0, 0, 255, 0, 0, 0, 255};
    size_t at = 0;
    for (four_pixels pixels; at + sizeof pixels <= 4 * count;
         at += sizeof pixels) {
        memcpy(&pixels, from + at, sizeof pixels);
        pixels |= alpha;
        memcpy(to + at, &pixels, sizeof pixels);
    }
    for (; at < 4 * count; at++)
        to[at] = at % 4 == 3 ? 255 : from[at];
}

bool gf_convert_works_in_place(const gf_conversion *conversion)
{
    return gf_format_bytes(conversion->from) == gf_pixel_bytes(conversion->to);
}

void gf_convert_row(const gf_conversion *conversion, const uint8_t *from,
                    uint8_t *to, size_t count)
{
    if (gf_format_is_integer(conversion->from)) {
        convert_integers(conversion, from, to, count);
        return;
    }
    const bool divides = conversion->alpha == GF_ALPHA_DIVIDE;
    if (conversion->to == GF_PIXEL_RGBA8 && !divides &&
        gf_convert_works_in_place(conversion)) {
        if (conversion->alpha == GF_ALPHA_OPAQUE)
            make_opaque(from, to, count);
        else if (from != to)
            memcpy(to, from, 4 * count);
        return;
    }
#ifdef __x86_64__
    if (conversion->cpu & GF_CPU_AVX2 &&
        !(divides && conversion->from == GF_FORMAT_SRGB8)) {
        convert_avx2(conversion, from, to, count);
        return;
    }
#endif
    convert_scalar(conversion, from, to, count);
}

/* Both kinds of bad number have every bit of the exponent set, which adding one
 * to it carries into the sign's place. */
static bool all_finite(gf_format format, const uint8_t *pixels, size_t count)
{
    const bool half = format == GF_FORMAT_RGBA16F;
    const uint64_t exponents = half ? 0x7C007C007C007C00U : 0x7F8000007F800000U;
    const uint64_t ones = half ? 0x0400040004000400U : 0x0080000000800000U;
    const size_t bytes = count * gf_format_bytes(format);
    uint64_t carries = 0;
    for (size_t at = 0; at < bytes; at += sizeof carries) {
        uint64_t word;
        memcpy(&word, pixels + at, sizeof word);
        carries |= (word & exponents) + ones;
    }
    return !(carries & ~exponents);
}

size_t gf_convert_find_bad(gf_format format, const uint8_t *pixels,
                           size_t count, bool *infinite)
{
    if (all_finite(format, pixels, count))
        return count;
    for (size_t i = 0; i < count; i++) {
        float pixel[4];
        load_pixel(format, pixels + i * gf_format_bytes(format), pixel);
        for (int channel = 0; channel < 4; channel++) {
            *infinite = isinf(pixel[channel]);
            if (!isfinite(pixel[channel]))
                return i;
        }
    }
    return count;
}

gf_format gf_convert_format_of(const gf_image *image)
{
    return image->format == GF_PIXEL_RGBA32F  ? GF_FORMAT_RGBA32F
           : image->format == GF_PIXEL_RGBA16 ? GF_FORMAT_RGBA16
                                              : GF_FORMAT_RGBA8;
}

void gf_convert_to_linear(gf_image *image)
{
    const gf_format format = gf_convert_format_of(image);
    for (int y = 0; y < image->height; y++) {
        uint8_t *at = gf_image_row(image, y);
        for (int x = 0; x < image->width; x++, at += gf_format_bytes(format)) {
            float pixel[4];
            load_pixel(format, at, pixel);
            for (int i = 0; i < 3; i++)
                pixel[i] = (float)gf_srgb_to_linear(pixel[i]);
            store_pixel(image->format, pixel, at);
        }
    }
}

bool gf_convert_premultiply(const gf_image *image, bool srgb, gf_image *product,
                            gf_span origin, gf_diags *diags)
{
    const gf_format format = gf_convert_format_of(image);
    if (!gf_image_create(product, image->width, image->height,
                         format == GF_FORMAT_RGBA8 ? GF_PIXEL_RGBA16
                                                   : image->format,
                         origin, diags))
        return false;
    const size_t from_bytes = gf_format_bytes(format);
    const size_t to_bytes = gf_pixel_bytes(product->format);
    for (int y = 0; y < image->height; y++) {
        const uint8_t *from = gf_image_row(image, y);
        uint8_t *to = gf_image_row(product, y);
        for (int x = 0; x < image->width;
             x++, from += from_bytes, to += to_bytes) {
            float pixel[4];
            load_pixel(format, from, pixel);
            for (int i = 0; i < 3; i++)
                pixel[i] = pixel[3] * (srgb ? (float)gf_srgb_to_linear(pixel[i])
                                            : pixel[i]);
            store_pixel(product->format, pixel, to);
        }
    }
    return true;
}
