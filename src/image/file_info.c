#include "image/file_info.h"

#include "base/path.h"
#include "image/animation.h"
#include "image/codecs/codecs.h"
#include "image/decode_jpeg.h"
#include "image/formats.h"
#include "image/png_chunks.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_READ_BYTES = 4096 };

/* Returns false if the header is cut short or damaged. */
static bool read_exr_header(const gf_encoded *start, gf_image_info *info)
{
    gf_diags diags = {0};
    gf_strings names = {0};
    info->is_exr = gf_exr_list_other_channels(
        &(gf_encoded){start->bytes, start->size, "", .diags = &diags},
        &diags.arena, &names);
    info->has_other_channels = names.count > 0;
    info->unsupported = diags.count && diags.items[0].code == GF_DIAG_BAD_VALUE;
    gf_diags_clear(&diags);
    return info->is_exr || info->unsupported;
}

/* Tells whether the start of a file holds all that precedes its pixels. The
 * parts of a JPEG or a WebP are not followed: it is decoded whole in any case.
 */
static bool holds_header(const gf_encoded *start)
{
    if (gf_is_exr(start))
        return read_exr_header(start, &(gf_image_info){0});
    if (!gf_encoded_has(start, 0, GF_PNG_SIGNATURE))
        return !gf_encoded_has(start, 0, GF_JPEG_SIGNATURE) &&
               !gf_is_webp(start);
    gf_png_chunk chunk = {0};
    while (gf_png_chunk_next(start, &chunk)) {
        if (gf_encoded_has(start, chunk.end + 4, "IDAT"))
            return true;
    }
    return false;
}

/* Returns no bytes if the file cannot be read. */
static gf_blob read_start(const char *path, bool whole_header)
{
    gf_diags ignored = {0};
    size_t size = 0;
    const int fd = gf_file_open(path, GF_NOWHERE, &size, &ignored);
    gf_diags_clear(&ignored);
    gf_blob start = {0};
    if (fd < 0)
        return start;
    for (size_t wanted = FIRST_READ_BYTES; wanted <= GF_FILE_MAX_BYTES;
         wanted *= 8) {
        start.bytes = gf_memory_require(realloc(start.bytes, wanted));
        const ssize_t got = pread(fd, start.bytes, wanted, 0);
        start.size = got > 0 ? (size_t)got : 0;
        if (!whole_header || start.size < wanted ||
            holds_header(
                &(gf_encoded){.bytes = start.bytes, .size = start.size}))
            break;
    }
    close(fd);
    return start;
}

gf_picture_kind gf_picture_kind_of(const char *path)
{
    if (gf_path_is_image(path))
        return GF_PICTURE_READABLE;
    gf_blob start = read_start(path, false);
    const gf_encoded file = {start.bytes, start.size, .name = path};
    const bool readable = gf_decoder_for(&file);
    const bool other =
        gf_other_format_name(&file) || gf_has_picture_extension(path);
    gf_blob_clear(&start);
    return readable ? GF_PICTURE_READABLE
           : other  ? GF_PICTURE_UNSUPPORTED
                    : GF_PICTURE_NONE;
}

bool gf_image_can_decode(const char *path)
{
    gf_blob start = read_start(path, false);
    const gf_encoded file = {start.bytes, start.size, .name = path};
    const bool can = gf_decoder_for(&file) ||
                     (gf_path_is_image(path) && !gf_other_format_name(&file));
    gf_blob_clear(&start);
    return can;
}

gf_image_info gf_image_info_read(const char *path)
{
    gf_diags ignored = {0};
    gf_blob start = read_start(path, true);
    const gf_encoded file = {.bytes = start.bytes,
                             .size = start.size,
                             .name = path,
                             .diags = &ignored};
    gf_image_info info = {.animated =
                              gf_image_is_animated(start.bytes, start.size)};
    if (gf_encoded_has(&file, 0, GF_PNG_SIGNATURE))
        gf_color_profile_read_png(&file, &info.profile);
    else if (gf_encoded_has(&file, 0, GF_JPEG_SIGNATURE))
        gf_color_profile_read_jpeg(&file, &info.profile);
    else if (gf_is_webp(&file))
        gf_color_profile_read_webp(&file, &info.profile);
    else if (gf_is_exr(&file))
        read_exr_header(&file, &info);
    gf_blob_clear(&start);
    gf_diags_clear(&ignored);
    return info;
}

bool gf_image_is_unsupported(const char *path)
{
    if (!gf_path_has_extension(path, ".exr"))
        return false;
    gf_image_info info = gf_image_info_read(path);
    gf_color_profile_clear(&info.profile);
    return info.unsupported;
}
