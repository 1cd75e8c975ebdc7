#include "harness/reports/page_pictures.h"

#include "harness/results/store.h"

#include <string.h>

static void add_base64(gf_text *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                 "abcdefghijklmnopqrstuvwxyz0123456789+/";
    char run[4096];
    size_t length = 0;
    for (size_t i = 0; i < size; i += 3) {
        const size_t left = size - i;
        const uint8_t *at = bytes + i;
        const unsigned bits =
            (unsigned)(at[0] << 16 | (left > 1 ? at[1] << 8 : 0) |
                       (left > 2 ? at[2] : 0));
        run[length++] = digits[bits >> 18];
        run[length++] = digits[bits >> 12 & 63];
        run[length++] = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        run[length++] = (char)(left > 2 ? digits[bits & 63] : '=');
        if (length == sizeof run || left <= 3) {
            gf_text_append(out, run, length);
            length = 0;
        }
    }
}

/* The page decodes only PNG files that are RGB or RGBA, and not interlaced. */
static bool page_can_decode(const gf_blob *file)
{
    enum { COLOR_TYPE_AT = 25, INTERLACE_AT = 28, RGB = 2, RGBA = 6 };
    const uint8_t *bytes = file->bytes;
    return file->size > INTERLACE_AT && memcmp(bytes, "\x89PNG", 4) == 0 &&
           (bytes[COLOR_TYPE_AT] == RGB || bytes[COLOR_TYPE_AT] == RGBA) &&
           !bytes[INTERLACE_AT];
}

static bool add_as_png(const gf_blob *file, const char *name, gf_text *out,
                       gf_diags *diags)
{
    gf_image image = {0};
    gf_png_encoder *encoder = gf_png_encoder_create();
    gf_png_bytes png;
    const bool encoded =
        gf_image_decode(file->bytes, file->size, name, GF_NOWHERE, &image,
                        diags) &&
        gf_png_encode(encoder, &image, &(gf_png_desc){0}, &png, diags);
    if (encoded)
        add_base64(out, png.bytes, png.size);
    gf_png_encoder_destroy(encoder);
    gf_image_clear(&image);
    return encoded;
}

static bool add_artifact(const char *folder, const gf_change *change,
                         gf_artifact artifact, gf_text *out, gf_diags *diags)
{
    if (!change->check->artifacts[artifact])
        return true;
    gf_arena arena = {0};
    gf_blob file = {0};
    const char *name =
        gf_store_artifact_name(&arena, change->scene, change->check, artifact);
    bool added = gf_store_read(folder, name, &file, diags);
    if (added && page_can_decode(&file))
        add_base64(out, file.bytes, file.size);
    else if (added)
        added = add_as_png(&file, name, out, diags);
    gf_blob_clear(&file);
    gf_arena_clear(&arena);
    return added;
}

/* Appends the expected and the actual picture, with a comma between. */
static bool add_pair(const char *folder, const gf_change *change, gf_text *out,
                     gf_diags *diags)
{
    if (!add_artifact(folder, change, GF_ARTIFACT_EXPECTED, out, diags))
        return false;
    gf_text_add(out, ",");
    return add_artifact(folder, change, GF_ARTIFACT_ACTUAL, out, diags);
}

/* The hash lets the page tell its own script from another run's. */
static bool write_script(const char *folder, const gf_change *change, size_t id,
                         gf_diags *diags)
{
    gf_arena arena = {0};
    gf_review review = {0};
    gf_review_add(&review, change->scene, change->check);
    gf_text script = {0};
    gf_text_format(&script, "deliverPictures(\"" GF_STORE_MARK "\", \"%s\", \"",
                   gf_review_text(&arena, review));
    bool written = add_pair(folder, change, &script, diags);
    gf_text_add(&script, "\");\n");
    written =
        written &&
        gf_store_write(folder,
                       gf_arena_format(&arena, GF_STORE_SCRIPTS "/%zu.js", id),
                       script.bytes, script.length, diags);
    gf_text_clear(&script);
    gf_arena_clear(&arena);
    return written;
}

bool gf_page_pictures_add(gf_page_pictures *pictures, const gf_change *change,
                          size_t id, gf_diags *diags)
{
    gf_text *elements = &pictures->elements;
    if (elements->length >= (size_t)GF_PAGE_INLINE_MB << 20) {
        pictures->outside_count++;
        return write_script(pictures->folder, change, id, diags);
    }
    gf_text_format(elements, "<script type=\"text/plain\" id=\"pictures-%zu\">",
                   id);
    const bool added = add_pair(pictures->folder, change, elements, diags);
    gf_text_add(elements, "</script>\n");
    return added;
}
