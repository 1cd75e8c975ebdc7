#include "image/encoded.h"

#include <string.h>

bool gf_decode_truncated(const gf_encoded *file)
{
    gf_error(
        file->diags, GF_DIAG_SYNTAX, file->origin,
        "'%s' is truncated: it ends after %zu bytes, before the image does",
        file->name, file->size);
    gf_hint(file->diags, "a copy or a download may have been cut short");
    return false;
}

bool gf_decode_bad_checksum(const gf_encoded *file, const char *detail)
{
    gf_error(file->diags, GF_DIAG_SYNTAX, file->origin,
             "'%s' is damaged: it has a bad checksum (%s)", file->name, detail);
    gf_hint(file->diags, "restore the file, or make it again");
    return false;
}

bool gf_decode_malformed(const gf_encoded *file, const char *detail)
{
    return GF_FAIL(file->diags, GF_DIAG_SYNTAX, file->origin,
                   "cannot decode '%s': %s", file->name, detail);
}

bool gf_decode_check_size(const gf_encoded *file, uint32_t width,
                          uint32_t height)
{
#ifdef GF_FUZZING /* a few bytes can ask for gigabytes */
    if ((uint64_t)width * height > 1 << 20)
        return gf_decode_malformed(file, "it is too large to fuzz");
#endif
    return gf_image_size_fits(width, height) ||
           GF_FAIL(file->diags, GF_DIAG_LIMIT, file->origin,
                   "'%s' is %ux%u; the limits for an image are %d pixels a "
                   "side and %d in all",
                   file->name, width, height, GF_IMAGE_MAX_SIDE,
                   GF_IMAGE_MAX_PIXELS);
}

bool gf_decode_create(const gf_encoded *file, uint32_t width, uint32_t height,
                      gf_pixel_format format, gf_image *image)
{
    return gf_decode_check_size(file, width, height) &&
           gf_image_create(image, (int)width, (int)height, format, file->origin,
                           file->diags);
}

bool gf_encoded_has(const gf_encoded *file, size_t offset, const char *magic)
{
    return file->size >= offset + strlen(magic) &&
           memcmp(file->bytes + offset, magic, strlen(magic)) == 0;
}
