#include "image/decode.h"

#include "base/file.h"
#include "image/png_format.h"
#include "image/png_stream.h"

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

bool gf_decode_create(const gf_encoded *file, uint32_t width, uint32_t height,
                      gf_pixel_format format, gf_image *image)
{
    if (!gf_image_size_fits(width, height))
        return GF_FAIL(file->diags, GF_DIAG_LIMIT, file->origin,
                       "'%s' is %ux%u; the limits for an image are %d pixels a "
                       "side and %d in all",
                       file->name, width, height, GF_IMAGE_MAX_SIDE,
                       GF_IMAGE_MAX_PIXELS);
    return gf_image_create(image, (int)width, (int)height, format, file->origin,
                           file->diags);
}

static bool has_mark(const gf_encoded *file, size_t offset, const char *mark)
{
    return file->size >= offset + strlen(mark) &&
           memcmp(file->bytes + offset, mark, strlen(mark)) == 0;
}

/* What people hand over in place of an image, and what to do about it. */
static bool refuse(const gf_encoded *file)
{
    static const char convert[] = "convert it to PNG";
    static const struct {
        size_t offset;
        const char *mark, *what, *hint;
    } known[] = {
        {0, "version https://git-lfs",
         "a Git LFS pointer, not the image itself",
         "run 'git lfs pull'; on GitHub Actions, check out with 'lfs: true'"},
        {0, "\x89PNG", "a PNG file whose line ends were converted",
         "add '*.png binary' to .gitattributes, and make the file again"},
        {0, "GIF8", "a GIF, not a PNG or JPEG image", convert},
        {8, "WEBP", "a WebP, not a PNG or JPEG image", convert},
        {4, "ftyp", "a HEIF, AVIF or MP4, not a PNG or JPEG image", convert},
        {0, "v/1\x01", "an OpenEXR, not a PNG or JPEG image", convert},
        {0, "<", "markup, not a PNG or JPEG image",
         "a download may have saved a web page in its place"},
        {0, "", "not a PNG or JPEG image", "only those two formats are read"},
    };
    size_t i = 0;
    while (!has_mark(file, known[i].offset, known[i].mark))
        i++;
    gf_error(file->diags, GF_DIAG_SYNTAX, file->origin, "'%s' is %s",
             file->name, known[i].what);
    gf_hint(file->diags, "%s", known[i].hint);
    return false;
}

static bool decode_usual_png(const gf_encoded *file, gf_image *image)
{
    gf_image shape;
    gf_png_stream *png = gf_png_stream_open(
        (gf_png_source){.bytes = file->bytes, .size = file->size},
        gf_cpu_detect(), &shape);
    gf_diags unheard = {0};
    const bool done = png &&
                      gf_image_create(image, shape.width, shape.height,
                                      shape.format, GF_NOWHERE, &unheard) &&
                      gf_png_stream_read(png, image);
    gf_diags_clear(&unheard);
    gf_png_stream_close(png);
    if (done)
        image->opaque = shape.opaque;
    else
        gf_image_clear(image);
    return done;
}

static bool decode(const gf_encoded *file, gf_image *image)
{
    if (file->size == 0)
        return GF_FAIL(file->diags, GF_DIAG_SYNTAX, file->origin,
                       "'%s' is empty, not a PNG or JPEG image", file->name);
    if (has_mark(file, 0, GF_PNG_SIGNATURE))
        return decode_usual_png(file, image) || gf_decode_png(file, image);
    if (has_mark(file, 0, "\xFF\xD8\xFF"))
        return gf_decode_jpeg(file, image);
    if (file->size < GF_PNG_SIGNATURE_BYTES &&
        memcmp(file->bytes, GF_PNG_SIGNATURE, file->size) == 0)
        return gf_decode_truncated(file);
    return refuse(file);
}

bool gf_image_decode(const uint8_t *bytes, size_t size, const char *name,
                     gf_span origin, gf_image *image, gf_diags *diags)
{
    *image = (gf_image){0};
    if (decode(&(gf_encoded){bytes, size, name, origin, diags}, image))
        return true;
    gf_image_clear(image);
    return false;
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
