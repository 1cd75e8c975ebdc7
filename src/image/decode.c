/* Chooses a decoder by the content of a file. */
#include "base/file.h"
#include "image/codecs/codecs.h"
#include "image/decode_jpeg.h"
#include "image/formats.h"
#include "image/png_chunks.h"

#include <string.h>

/* What people hand over in place of an image, and what to do about it. */
static bool refuse(const gf_encoded *file)
{
    static const struct {
        const char *magic, *what, *hint;
    } known[] = {
        {"version https://git-lfs", "a Git LFS pointer, not the image itself",
         "run 'git lfs pull'; on GitHub Actions, check out with 'lfs: true'"},
        {"\x89PNG", "a PNG file whose line ends were converted",
         "add '*.png binary' to .gitattributes, and make the file again"},
        {"<", "markup, not an image",
         "a download may have saved a web page in its place"},
        {"", "not an image, or is damaged",
         "these are read: " GF_IMAGE_FORMATS},
    };
    const char *format = gf_other_format_name(file);
    if (format) {
        gf_error(file->diags, GF_DIAG_SYNTAX, file->origin,
                 "'%s' is %s, which cannot be read here", file->name, format);
        gf_hint(file->diags, "convert it to one of " GF_IMAGE_FORMATS);
        return false;
    }
    size_t i = 0;
    while (!gf_encoded_has(file, 0, known[i].magic))
        i++;
    gf_error(file->diags, GF_DIAG_SYNTAX, file->origin, "'%s' is %s",
             file->name, known[i].what);
    gf_hint(file->diags, "%s", known[i].hint);
    return false;
}

static bool decode(const gf_encoded *file, gf_image *image)
{
    if (file->size == 0)
        return GF_FAIL(file->diags, GF_DIAG_SYNTAX, file->origin,
                       "'%s' is empty, not an image", file->name);
    gf_decoder *decoder = gf_decoder_for(file);
    if (decoder)
        return decoder(file, image);
    if (file->size < GF_PNG_SIGNATURE_BYTES &&
        memcmp(file->bytes, GF_PNG_SIGNATURE, file->size) == 0)
        return gf_decode_truncated(file);
    return gf_has_tga_header(file) ? gf_decode_tga(file, image) : refuse(file);
}

static bool decode_or_clear(const gf_encoded *file, gf_image *image)
{
    *image = (gf_image){0};
    if (decode(file, image))
        return true;
    gf_image_clear(image);
    return false;
}

bool gf_image_decode(const uint8_t *bytes, size_t size, const char *name,
                     gf_span origin, gf_image *image, gf_diags *diags)
{
    return decode_or_clear(
        &(gf_encoded){bytes, size, name, origin, diags, false}, image);
}

bool gf_image_decode_srgb(const uint8_t *bytes, size_t size, const char *name,
                          gf_span origin, gf_image *image, gf_diags *diags)
{
    return decode_or_clear(
        &(gf_encoded){bytes, size, name, origin, diags, true}, image);
}

bool gf_image_read(const char *path, gf_image *image, gf_diags *diags)
{
    *image = (gf_image){0};
    gf_blob blob;
    const bool done =
        gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, diags) &&
        gf_image_decode(blob.bytes, blob.size, path, GF_NOWHERE, image, diags);
    gf_blob_clear(&blob);
    return done;
}

/* Decoders can do without the mark that ends a PNG or a JPEG. */
static bool has_end(const gf_encoded *file)
{
    if (gf_encoded_has(file, 0, GF_JPEG_SIGNATURE))
        return gf_encoded_has(file, file->size - 2, "\xFF\xD9");
    if (!gf_encoded_has(file, 0, GF_PNG_SIGNATURE))
        return true;
    gf_png_chunk last = {0};
    while (gf_png_chunk_next(file, &last)) {
    }
    return gf_png_chunk_is(&last, "IEND");
}

bool gf_image_is_intact(const char *path)
{
    gf_diags ignored = {0};
    gf_blob blob;
    gf_image image = {0};
    const bool intact =
        gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, &ignored) &&
        gf_image_decode(blob.bytes, blob.size, path, GF_NOWHERE, &image,
                        &ignored) &&
        has_end(&(gf_encoded){.bytes = blob.bytes, .size = blob.size});
    gf_image_clear(&image);
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return intact;
}
