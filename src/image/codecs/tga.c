/* Checks that a TGA is whole, and does what stb_image leaves undone. */
#include "base/path.h"
#include "image/codecs/codecs.h"

#include <string.h>

enum { HEADER_BYTES = 18, FOOTER_MARK_BYTES = 18, RUN = 128 };
enum { TYPE_MAPPED = 1, TYPE_GREY = 3, TYPE_RUNS = 8 };
enum { ALPHA_BITS = 0x0F, RIGHT_TO_LEFT = 0x10, INTERLEAVED = 0xC0 };

typedef struct {
    bool mapped, runs;
    uint32_t width, height, first_color, color_count;
    size_t first_pixel, pixel_bytes;
    uint8_t descriptor;
} header;

static bool has_known_type(const gf_encoded *file)
{
    const int type = file->size < 3 ? 0 : file->bytes[2] & ~TYPE_RUNS;
    return type >= TYPE_MAPPED && type <= TYPE_GREY &&
           file->bytes[1] == (type == TYPE_MAPPED);
}

bool gf_is_tga(const gf_encoded *file)
{
    return has_known_type(file) &&
           ((file->name && gf_path_has_extension(file->name, ".tga")) ||
            (file->size > FOOTER_MARK_BYTES &&
             gf_encoded_has(file, file->size - FOOTER_MARK_BYTES,
                            "TRUEVISION-XFILE.")));
}

bool gf_has_tga_header(const gf_encoded *file)
{
    const int bits = file->size > HEADER_BYTES ? file->bytes[16] : 0;
    return has_known_type(file) && bits && bits <= 32 && bits % 8 == 0;
}

static header read_header(const uint8_t *bytes)
{
    const uint32_t colors = bytes[1] ? gf_get_le(bytes + 5, 2) : 0;
    return (header){
        .mapped = bytes[1],
        .runs = bytes[2] & TYPE_RUNS,
        .width = gf_get_le(bytes + 12, 2),
        .height = gf_get_le(bytes + 14, 2),
        .first_color = gf_get_le(bytes + 3, 2),
        .color_count = colors,
        .first_pixel = HEADER_BYTES + bytes[0] + colors * ((bytes[7] + 7U) / 8),
        .pixel_bytes = (bytes[16] + 7U) / 8,
        .descriptor = bytes[17],
    };
}

static bool check_pixels(const gf_encoded *file, const header *tga)
{
    size_t at = tga->first_pixel;
    for (size_t left = (size_t)tga->width * tga->height; left;) {
        size_t count = left, stored = left;
        if (tga->runs && at < file->size) {
            count = 1 + file->bytes[at] % RUN;
            stored = file->bytes[at++] < RUN ? count : 1;
        }
        if (count > left)
            return gf_decode_malformed(file, "a run of pixels is damaged");
        const size_t end = at + stored * tga->pixel_bytes;
        if (end > file->size)
            return gf_decode_truncated(file);
        for (; tga->mapped && at < end; at += tga->pixel_bytes) {
            if (gf_get_le(file->bytes + at, (int)tga->pixel_bytes) >=
                tga->color_count)
                return gf_decode_malformed(file, "a colour is not in its map");
        }
        at = end;
        left -= count;
    }
    return true;
}

static void mirror(const gf_image *image)
{
    for (int y = 0; y < image->height; y++) {
        uint32_t *row = (uint32_t *)gf_image_row(image, y);
        for (int left = 0, right = image->width - 1; left < right;
             left++, right--) {
            const uint32_t pixel = row[left];
            row[left] = row[right];
            row[right] = pixel;
        }
    }
}

/* Writers of real alpha often declare none, so only zeros are padding. */
static void fill_padding(gf_image *image)
{
    const size_t size = (size_t)image->stride_bytes * (size_t)image->height;
    for (size_t i = 3; i < size; i += 4) {
        if (image->top_row[i])
            return;
    }
    for (size_t i = 3; i < size; i += 4)
        image->top_row[i] = UINT8_MAX;
    image->opaque = true;
}

bool gf_decode_tga(const gf_encoded *file, gf_image *image)
{
    if (file->size <= HEADER_BYTES)
        return gf_decode_truncated(file);
    const header tga = read_header(file->bytes);
    if (!gf_has_tga_header(file) && file->bytes[16] != 15)
        return gf_decode_malformed(
            file, "a TGA needs 8, 15, 16, 24 or 32 bits a pixel");
    if (tga.descriptor & INTERLEAVED)
        return gf_decode_malformed(file, "its rows are interleaved");
    if (tga.mapped && tga.first_color)
        return gf_decode_malformed(file, "its colour map does not start at 0");
    if (!check_pixels(file, &tga) ||
        !gf_decode_with_stb(file, tga.width, tga.height, GF_PIXEL_RGBA8, image))
        return false;
    if (tga.descriptor & RIGHT_TO_LEFT)
        mirror(image);
    if (!(tga.descriptor & ALPHA_BITS))
        fill_padding(image);
    return true;
}
