/* stb_image misreads some of BMP's six headers, and knows neither runs nor a
 * gap before the pixels. So it is given a copy of the file in one plain form.
 */
#include "image/codecs/codecs.h"

#include <stdlib.h>
#include <string.h>

/* Offsets in a file, and sizes of the header that starts at INFO. */
enum { PIXELS_AT = 10, INFO = 14, WIDTH = 18, HEIGHT = 22, PLANES = 26 };
enum {
    BITS = 28,
    COMPRESSION = 30,
    MASKS = 54,
    COLOR_SPACE = 70,
    PROFILE = 126
};
enum { CORE_BYTES = 12, V1_BYTES = 40, V3_BYTES = 56, V4_BYTES = 108 };
enum { V5_BYTES = 124, PALETTE_BYTES = 256 * 4 };
enum { BI_RGB, BI_RLE8, BI_RLE4, BI_BITFIELDS };

typedef struct {
    const gf_encoded *file;
    size_t info_bytes, first_pixel, row_bytes;
    uint32_t width, height, bits, compression;
    bool top_down;
} bitmap;

/* Its two letters could begin a text, but the size of its header could not. */
bool gf_is_bmp(const gf_encoded *file)
{
    return gf_encoded_has(file, 0, "BM") &&
           (file->size < WIDTH || gf_get_le(file->bytes + INFO, 4) <= V5_BYTES);
}

static bool read_header(bitmap *self)
{
    const gf_encoded *file = self->file;
    const uint8_t *bytes = file->bytes;
    if (file->size < WIDTH)
        return gf_decode_truncated(file);
    self->info_bytes = gf_get_le(bytes + INFO, 4);
    self->first_pixel = gf_get_le(bytes + PIXELS_AT, 4);
    const bool core = self->info_bytes == CORE_BYTES;
    if ((!core && self->info_bytes < V1_BYTES) ||
        self->first_pixel < INFO + self->info_bytes)
        return gf_decode_malformed(file, "its header is damaged");
    if (self->first_pixel > file->size)
        return gf_decode_truncated(file);
    const uint32_t height =
        core ? gf_get_le(bytes + WIDTH + 2, 2) : gf_get_le(bytes + HEIGHT, 4);
    self->top_down = height > INT32_MAX;
    self->height = self->top_down ? -height : height;
    self->width = gf_get_le(bytes + WIDTH, core ? 2 : 4);
    self->bits = gf_get_le(bytes + (core ? BITS - 4 : BITS), 2);
    self->compression = core ? BI_RGB : gf_get_le(bytes + COMPRESSION, 4);
    return gf_decode_check_size(file, self->width, self->height);
}

static bool has_runs(const bitmap *self)
{
    return self->compression == BI_RLE8 || self->compression == BI_RLE4;
}

static bool check_layout(const bitmap *self)
{
    const uint32_t bits = self->bits;
    const bool known =
        self->compression == BI_RGB
            ? bits == 1 || bits == 4 || (bits && bits <= 32 && bits % 8 == 0)
        : self->compression == BI_BITFIELDS
            ? (bits == 16 || bits == 32) && self->first_pixel >= MASKS + 12
            : has_runs(self) && bits == (self->compression == BI_RLE8 ? 8 : 4);
    if (!known)
        return GF_FAIL(
            self->file->diags, GF_DIAG_SYNTAX, self->file->origin,
            "cannot decode '%s': it is a BMP of %u bits a pixel with "
            "compression %u",
            self->file->name, bits, self->compression);
    return has_runs(self) ||
           self->row_bytes * self->height <=
               self->file->size - self->first_pixel ||
           gf_decode_truncated(self->file);
}

/* Gives a byte for each pixel. Those that a file skips keep colour 0. */
static bool expand_runs(const bitmap *self, uint8_t *rows)
{
    enum { END_OF_ROW, END_OF_IMAGE, MOVE };
    const uint8_t *at = self->file->bytes + self->first_pixel;
    const uint8_t *end = self->file->bytes + self->file->size;
    for (size_t x = 0, y = 0; end - at >= 2;) {
        const bool repeats = at[0];
        const size_t count = repeats ? at[0] : at[1];
        const size_t extra = repeats || count < MOVE ? 0
                             : count == MOVE
                                 ? 2
                                 : (count * self->bits + 15) / 16 * 2;
        if ((size_t)(end - at) < 2 + extra)
            break;
        if (!repeats && count == END_OF_IMAGE)
            return true;
        if (!repeats && count <= MOVE) {
            x = count == MOVE ? x + at[2] : 0;
            y += count == MOVE ? at[3] : 1;
        } else if (y >= self->height || x + count > self->row_bytes + 4) {
            return gf_decode_malformed(self->file,
                                       "a run of pixels is damaged");
        } else {
            for (size_t i = 0; i < count && x < self->width; i++, x++) {
                const uint8_t byte =
                    repeats ? at[1] : at[2 + i * self->bits / 8];
                rows[y * self->row_bytes + x] = (uint8_t)(self->bits == 8 ? byte
                                                          : i % 2 ? byte % 16
                                                                  : byte / 16);
            }
        }
        at += 2 + extra;
    }
    return gf_decode_truncated(self->file);
}

static void write_header(const bitmap *self, uint8_t *plain, size_t first_pixel)
{
    const uint8_t *bytes = self->file->bytes;
    memcpy(plain, bytes, 2);
    gf_put_le(plain + PIXELS_AT, 4, first_pixel);
    gf_put_le(plain + INFO, 4, V4_BYTES);
    gf_put_le(plain + WIDTH, 4, self->width);
    const uint32_t height = self->top_down ? -self->height : self->height;
    gf_put_le(plain + HEIGHT, 4, height);
    gf_put_le(plain + PLANES, 2, 1);
    gf_put_le(plain + BITS, 2, has_runs(self) ? 8 : self->bits);
    if (self->compression == BI_BITFIELDS) {
        gf_put_le(plain + COMPRESSION, 4, BI_BITFIELDS);
        memcpy(plain + MASKS, bytes + MASKS,
               self->info_bytes >= V3_BYTES ? 16 : 12);
    }
    const size_t step = self->info_bytes == CORE_BYTES ? 3 : 4;
    for (size_t from = INFO + self->info_bytes, to = INFO + V4_BYTES;
         from + step <= self->first_pixel && to < first_pixel;
         from += step, to += 4)
        memcpy(plain + to, bytes + from, 3);
}

static bool apply_profile(const bitmap *self, const gf_image *image)
{
    const gf_encoded *file = self->file;
    if (!file->to_srgb || self->info_bytes != V5_BYTES ||
        !gf_encoded_has(file, COLOR_SPACE, "DEBM"))
        return true;
    const size_t at = INFO + (size_t)gf_get_le(file->bytes + PROFILE, 4);
    const size_t size = gf_get_le(file->bytes + PROFILE + 4, 4);
    if (at + size > file->size)
        return gf_decode_truncated(file);
    const gf_color_profile view = {.icc = {(uint8_t *)file->bytes + at, size}};
    return gf_color_convert_to_srgb(file, &view, false, image);
}

bool gf_decode_bmp(const gf_encoded *file, gf_image *image)
{
    bitmap self = {.file = file};
    if (!read_header(&self))
        return false;
    self.row_bytes =
        ((size_t)self.width * (has_runs(&self) ? 8 : self.bits) + 31) / 32 * 4;
    if (!check_layout(&self))
        return false;
    const size_t first = INFO + V4_BYTES + (self.bits <= 8 ? PALETTE_BYTES : 0);
    gf_encoded copy = *file;
    copy.size = first + self.row_bytes * self.height;
    uint8_t *plain = calloc(copy.size, 1);
    if (!plain)
        return gf_decode_malformed(file, "out of memory");
    copy.bytes = plain;
    write_header(&self, plain, first);
    if (!has_runs(&self))
        memcpy(plain + first, file->bytes + self.first_pixel,
               copy.size - first);
    const bool done = (!has_runs(&self) || expand_runs(&self, plain + first)) &&
                      gf_decode_with_stb(&copy, self.width, self.height,
                                         GF_PIXEL_RGBA8, image);
    free(plain);
    return done && apply_profile(&self, image);
}
