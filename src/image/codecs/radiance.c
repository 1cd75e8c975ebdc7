/* Checks that a Radiance file is whole, and of the kind that stb_image reads.
 */
#include "image/codecs/codecs.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_RUN_WIDTH = 8, MOST_RUN_WIDTH = 32767, RUN = 128 };

bool gf_is_radiance(const gf_encoded *file)
{
    return gf_encoded_has(file, 0, "#?RADIANCE") ||
           gf_encoded_has(file, 0, "#?RGBE");
}

/* A row that is packed in runs starts with 2, 2 and its width. */
static bool starts_runs(const gf_encoded *file, size_t at)
{
    return gf_encoded_has(file, at, "\2\2") && at + 4 <= file->size &&
           file->bytes[at + 2] < RUN;
}

static bool check_runs(const gf_encoded *file, size_t at, size_t width,
                       size_t height)
{
    const uint8_t *bytes = file->bytes;
    for (size_t y = 0; y < height; y++) {
        if (at + 4 > file->size)
            return gf_decode_truncated(file);
        if (!starts_runs(file, at) ||
            (size_t)(bytes[at + 2] << 8 | bytes[at + 3]) != width)
            return gf_decode_malformed(file, "the start of a row is damaged");
        at += 4;
        for (size_t x = 0; x < 4 * width;) {
            if (at >= file->size)
                return gf_decode_truncated(file);
            const size_t count = bytes[at] > RUN ? bytes[at] - RUN : bytes[at];
            if (!count || x % width + count > width)
                return gf_decode_malformed(file, "a run of pixels is damaged");
            at += bytes[at] > RUN ? 2 : 1 + count;
            x += count;
        }
    }
    return at <= file->size || gf_decode_truncated(file);
}

/* Before 1991, a pixel of 1, 1, 1 repeated the one before it. */
static bool check_flat(const gf_encoded *file, size_t at, size_t count)
{
    if (count <= (file->size - at) / 4)
        return true;
    for (; at + 4 <= file->size; at += 4) {
        if (gf_encoded_has(file, at, "\1\1\1"))
            return gf_decode_malformed(
                file, "it is cut short, or packed in Radiance's oldest way");
    }
    return gf_decode_truncated(file);
}

/* Reads " NUMBER" after `axis`; gives 0 for anything else. */
static uint32_t read_side(const char **at, const char *axis)
{
    if (strncmp(*at, axis, strlen(axis)) != 0)
        return 0;
    char *end = NULL;
    const long side = strtol(*at + strlen(axis), &end, 10);
    *at = end + strspn(end, " ");
    return side > 0 && side <= INT32_MAX ? (uint32_t)side : 0;
}

bool gf_decode_radiance(const gf_encoded *file, gf_image *image)
{
    const uint8_t *bytes = file->bytes, *end = bytes + file->size;
    if (memchr(bytes, '\r', file->size < 11 ? file->size : 11))
        return gf_decode_malformed(file, "its line ends were converted");
    const uint8_t *blank = memmem(bytes, file->size, "\n\n", 2);
    const uint8_t *last =
        blank ? memchr(blank + 2, '\n', (size_t)(end - blank - 2)) : NULL;
    if (!last)
        return gf_decode_truncated(file);
    const size_t header_bytes = (size_t)(blank - bytes);
    if (memmem(bytes, header_bytes, "\nFORMAT=32-bit_rle_xyze", 23))
        return gf_decode_malformed(file, "it holds XYZ colours, and not RGB");
    if (memchr(bytes, 0, (size_t)(last - bytes)))
        return gf_decode_malformed(file, "its header is damaged");

    char line[64];
    snprintf(line, sizeof line, "%.*s", (int)(last - blank - 2), blank + 2);
    const char *at = line;
    const uint32_t height = read_side(&at, "-Y "),
                   width = read_side(&at, "+X ");
    if (!width || !height || *at)
        return gf_decode_malformed(
            file, "its size must be given as '-Y HEIGHT +X WIDTH'");
    const size_t first = (size_t)(last + 1 - bytes);
    const bool runs = width >= LEAST_RUN_WIDTH && width <= MOST_RUN_WIDTH &&
                      starts_runs(file, first);
    return (runs ? check_runs(file, first, width, height)
                 : check_flat(file, first, (size_t)width * height)) &&
           gf_decode_with_stb(file, width, height, GF_PIXEL_RGBA32F, image);
}
