#include "image/still.h"

#include "base/path.h"
#include "image/codecs/codecs.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool gf_still_format_of(const char *path, gf_still_format *format)
{
    static const struct {
        const char *extension;
        gf_still_format format;
    } known[] = {{".png", GF_STILL_PNG},
                 {".jpg", GF_STILL_JPEG},
                 {".jpeg", GF_STILL_JPEG},
                 {".webp", GF_STILL_WEBP},
                 {".exr", GF_STILL_EXR}};
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        if (gf_path_has_extension(path, known[i].extension)) {
            *format = known[i].format;
            return true;
        }
    }
    return false;
}

static bool encode_png(const gf_image *image, const gf_still_desc *desc,
                       gf_blob *file, gf_diags *diags)
{
    gf_png_encoder *encoder = gf_png_encoder_create();
    gf_png_bytes png;
    const bool encoded = gf_png_encode(encoder, image, &desc->how, &png, diags);
    if (encoded) {
        *file = (gf_blob){gf_memory_require(calloc(png.size + 1, 1)), png.size};
        memcpy(file->bytes, png.bytes, png.size);
    }
    gf_png_encoder_destroy(encoder);
    return encoded;
}

bool gf_still_encode(const gf_image *image, const gf_still_desc *desc,
                     gf_blob *file, gf_diags *diags)
{
    static __typeof__(gf_still_encode) *const encoders[] = {
        [GF_STILL_PNG] = encode_png,
        [GF_STILL_JPEG] = gf_encode_jpeg,
        [GF_STILL_WEBP] = gf_encode_webp,
        [GF_STILL_EXR] = gf_encode_exr};
    assert((desc->format == GF_STILL_EXR) ==
           (image->format == GF_PIXEL_RGBA32F));
    *file = (gf_blob){0};
    if (encoders[desc->format](image, desc, file, diags))
        return true;
    gf_blob_clear(file);
    return false;
}
