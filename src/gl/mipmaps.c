#include "gl/mipmaps.h"

#include "gl/context.h"
#include "image/vector.h"

#include <stdlib.h>
#include <string.h>

/* A level is read in bands of so many rows, which stay in the cache. */
enum { BAND_ROWS = 16 };

typedef float texel __attribute__((vector_size(16)));
typedef int32_t whole_texel __attribute__((vector_size(16)));

static bool is_power_of_two(int side)
{
    return (side & (side - 1)) == 0;
}

bool gf_gl_mipmaps_are_averages(const gf_gl_texture_desc *desc)
{
    return desc->shape == GF_TEXELS_2D && desc->format != GF_FORMAT_SRGB8 &&
           is_power_of_two(desc->width) && is_power_of_two(desc->height);
}

GF_INLINE texel load(gf_pixel_format format, const uint8_t *at)
{
    texel value;
    uint16_t words[4];
    if (format == GF_PIXEL_RGBA8)
        return __builtin_convertvector(
                   (whole_texel){at[0], at[1], at[2], at[3]}, texel) *
               (1.0F / UINT8_MAX);
    if (format == GF_PIXEL_RGBA32F) {
        memcpy(&value, at, sizeof value);
        return value;
    }
    memcpy(words, at, sizeof words);
    return __builtin_convertvector(
               (whole_texel){words[0], words[1], words[2], words[3]}, texel) *
           (1.0F / UINT16_MAX);
}

/* Adding 2^23 rounds to even, and leaves the number in the last bits. */
GF_INLINE void store(gf_pixel_format format, texel value, uint8_t *at)
{
    if (format == GF_PIXEL_RGBA32F) {
        memcpy(at, &value, sizeof value);
        return;
    }
    const texel scaled =
        value * (format == GF_PIXEL_RGBA8 ? (float)UINT8_MAX : UINT16_MAX);
    const whole_texel bits = (whole_texel)(scaled + 0x1p23F);
    for (size_t i = 0; i < 4; i++) {
        if (format == GF_PIXEL_RGBA8)
            at[i] = (uint8_t)bits[i];
        else
            memcpy(at + 2 * i, &(uint16_t){(uint16_t)bits[i]}, 2);
    }
}

/* A quarter of all averages are ties, which this form's rounding decides. */
GF_INLINE texel halfway(texel a, texel b)
{
    return a + 0.5F * (b - a);
}

/* In place. A side of one texel stays one. */
GF_INLINE void halve_as(gf_pixel_format format, uint8_t *band, gf_size size)
{
    const size_t bytes = gf_pixel_bytes(format);
    const size_t stride = (size_t)size.width * bytes;
    const size_t right = size.width > 1 ? bytes : 0;
    const size_t up = size.height > 1 ? stride : 0;
    uint8_t *to = band;
    for (int y = 0; y < size.height; y += 2) {
        const uint8_t *at = band + (size_t)y * stride;
        for (int x = 0; x < size.width; x += 2, at += 2 * bytes, to += bytes)
            store(format,
                  halfway(halfway(load(format, at), load(format, at + right)),
                          halfway(load(format, at + up),
                                  load(format, at + up + right))),
                  to);
    }
}

static void halve(gf_pixel_format format, uint8_t *band, gf_size size)
{
    if (format == GF_PIXEL_RGBA8)
        halve_as(GF_PIXEL_RGBA8, band, size);
    else
        halve_as(format, band, size);
}

static gf_size half_of(gf_size size)
{
    return (gf_size){(size.width + 1) / 2, (size.height + 1) / 2};
}

void gf_gl_mipmaps_average(gf_gl *gl, const gf_gl_texture *texture,
                           gf_pixel_format format)
{
    const GLenum type = gf_gl_sample_type(format);
    gf_size size = {texture->desc.width, texture->desc.height};
    const size_t bytes =
        (size_t)size.width * BAND_ROWS * gf_pixel_bytes(format);
    uint8_t *pixels = gf_memory_require(malloc(bytes));
    gl->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    for (int level = 0; size.width > 1 || size.height > 1;
         level++, size = half_of(size)) {
        const gf_size band = {size.width, GF_MIN(size.height, BAND_ROWS)};
        const gf_size half = half_of(band);
        for (int y = 0; y < size.height; y += band.height) {
            gl->GetTextureSubImage(texture->name, level, 0, y, 0, band.width,
                                   band.height, 1, GL_RGBA, type,
                                   (GLsizei)bytes, pixels);
            halve(format, pixels, band);
            gl->TexSubImage2D(GL_TEXTURE_2D, level + 1, 0, y / 2, half.width,
                              half.height, GL_RGBA, type, pixels);
        }
    }
    free(pixels);
}
