/* png_format.h: the layout of a PNG file, for the code that reads or writes it
 * without libpng. A chunk is a length, a type, data and a CRC. */
#ifndef GF_IMAGE_PNG_FORMAT_H
#define GF_IMAGE_PNG_FORMAT_H

#include <stdint.h>

#define GF_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"
/* The whole of the last chunk, which holds nothing. A file may lack it. */
#define GF_PNG_END "\0\0\0\0IEND\xAE\x42\x60\x82"

enum {
    GF_PNG_SIGNATURE_BYTES = 8,
    GF_PNG_CHUNK_HEAD_BYTES = 8,   /* the length and the type */
    GF_PNG_CHUNK_FRAME_BYTES = 12, /* and the CRC */
    GF_PNG_HEADER_BYTES = 13,      /* the data of IHDR */
};

typedef enum {
    GF_PNG_GREY = 0,
    GF_PNG_RGB = 2,
    GF_PNG_PALETTE = 3,
    GF_PNG_GREY_ALPHA = 4,
    GF_PNG_RGBA = 6,
} gf_png_color_type;

typedef enum {
    GF_PNG_FILTER_NONE,
    GF_PNG_FILTER_SUB,
    GF_PNG_FILTER_UP,
    GF_PNG_FILTER_AVERAGE,
    GF_PNG_FILTER_PAETH,
    GF_PNG_FILTER_COUNT,
} gf_png_filter;

static inline uint32_t gf_png_get32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 |
           (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void gf_png_put32(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

/* What a filter expects a byte to be, from the same byte of three neighbours.
 */
static inline uint8_t gf_png_predict(gf_png_filter filter, uint8_t left,
                                     uint8_t up, uint8_t corner)
{
    if (filter == GF_PNG_FILTER_PAETH) {
        const int from_left = __builtin_abs(up - corner);
        const int from_up = __builtin_abs(left - corner);
        const int from_corner = __builtin_abs(left + up - 2 * corner);
        const uint8_t other = from_up <= from_corner ? up : corner;
        return from_left <= from_up && from_left <= from_corner ? left : other;
    }
    if (filter == GF_PNG_FILTER_AVERAGE)
        return (uint8_t)((left + up) / 2);
    return filter == GF_PNG_FILTER_SUB  ? left
           : filter == GF_PNG_FILTER_UP ? up
                                        : 0;
}

#endif
