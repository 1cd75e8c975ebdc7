/* format.h: how the pixels of a target or a texture are stored. */
#ifndef GF_SCENE_PASSES_FORMAT_H
#define GF_SCENE_PASSES_FORMAT_H

#include "glsl/glsl.h"

/* Its constant, its name in a scene, OpenGL's name, its channels, the bytes of
 * a pixel, and the format that it widens to. Drivers pad three channels to
 * four. srgb8 encodes on write and blend, and decodes when sampled. */
// clang-format off
#define GF_FORMATS(F)                                                          \
    F(RGBA8,      rgba8,      RGBA8,          4, 4,  RGBA8)                    \
    F(RGBA16F,    rgba16f,    RGBA16F,        4, 8,  RGBA16F)                  \
    F(RGBA32F,    rgba32f,    RGBA32F,        4, 16, RGBA32F)                  \
    F(RGBA16,     rgba16,     RGBA16,         4, 8,  RGBA16)                   \
    F(SRGB8,      srgb8,      SRGB8_ALPHA8,   4, 4,  SRGB8)                    \
    F(R8,         r8,         R8,             1, 1,  RGBA8)                    \
    F(RG8,        rg8,        RG8,            2, 2,  RGBA8)                    \
    F(RGB8,       rgb8,       RGB8,           3, 4,  RGBA8)                    \
    F(R16,        r16,        R16,            1, 2,  RGBA16)                   \
    F(RG16,       rg16,       RG16,           2, 4,  RGBA16)                   \
    F(RGB16,      rgb16,      RGB16,          3, 8,  RGBA16)                   \
    F(R16F,       r16f,       R16F,           1, 2,  RGBA16F)                  \
    F(RG16F,      rg16f,      RG16F,          2, 4,  RGBA16F)                  \
    F(RGB16F,     rgb16f,     RGB16F,         3, 8,  RGBA16F)                  \
    F(R32F,       r32f,       R32F,           1, 4,  RGBA32F)                  \
    F(RG32F,      rg32f,      RG32F,          2, 8,  RGBA32F)                  \
    F(RGB32F,     rgb32f,     RGB32F,         3, 16, RGBA32F)                  \
    F(R11G11B10F, r11g11b10f, R11F_G11F_B10F, 3, 4,  RGBA32F)                  \
    F(RGB10A2,    rgb10a2,    RGB10_A2,       4, 4,  RGBA32F)                  \
    F(R8UI,       r8ui,       R8UI,           1, 1,  RGBA32UI)                 \
    F(RG8UI,      rg8ui,      RG8UI,          2, 2,  RGBA32UI)                 \
    F(RGBA8UI,    rgba8ui,    RGBA8UI,        4, 4,  RGBA32UI)                 \
    F(R16UI,      r16ui,      R16UI,          1, 2,  RGBA32UI)                 \
    F(RG16UI,     rg16ui,     RG16UI,         2, 4,  RGBA32UI)                 \
    F(RGBA16UI,   rgba16ui,   RGBA16UI,       4, 8,  RGBA32UI)                 \
    F(R32UI,      r32ui,      R32UI,          1, 4,  RGBA32UI)                 \
    F(RG32UI,     rg32ui,     RG32UI,         2, 8,  RGBA32UI)                 \
    F(RGBA32UI,   rgba32ui,   RGBA32UI,       4, 16, RGBA32UI)                 \
    F(R8I,        r8i,        R8I,            1, 1,  RGBA32I)                  \
    F(RG8I,       rg8i,       RG8I,           2, 2,  RGBA32I)                  \
    F(RGBA8I,     rgba8i,     RGBA8I,         4, 4,  RGBA32I)                  \
    F(R16I,       r16i,       R16I,           1, 2,  RGBA32I)                  \
    F(RG16I,      rg16i,      RG16I,          2, 4,  RGBA32I)                  \
    F(RGBA16I,    rgba16i,    RGBA16I,        4, 8,  RGBA32I)                  \
    F(R32I,       r32i,       R32I,           1, 4,  RGBA32I)                  \
    F(RG32I,      rg32i,      RG32I,          2, 8,  RGBA32I)                  \
    F(RGBA32I,    rgba32i,    RGBA32I,        4, 16, RGBA32I)
// clang-format on

#define GF_FORMAT_CONSTANT(constant, ...) GF_FORMAT_##constant,
typedef enum { GF_FORMATS(GF_FORMAT_CONSTANT) GF_FORMAT_COUNT } gf_format;
#undef GF_FORMAT_CONSTANT

extern const char *const gf_format_names[]; /* ends with NULL */

size_t gf_format_bytes(gf_format format);
int gf_format_channels(gf_format format);

/* The format with four channels in which its pixels are read back, with no
 * loss. A missing colour reads as 0, and a missing alpha as 1. */
gf_format gf_format_widened(gf_format format);

/* What a shader reads and writes: GF_GLSL_FLOAT, _INT or _UINT. */
gf_glsl_base gf_format_base(gf_format format);

static inline bool gf_format_is_integer(gf_format format)
{
    return gf_format_base(format) != GF_GLSL_FLOAT;
}

/* Tells whether it holds floating-point numbers, and so NaNs. */
bool gf_format_is_float(gf_format format);

/* The layout qualifier of an image in this format, or NULL if GLSL has none. */
const char *gf_format_layout(gf_format format);

#endif
