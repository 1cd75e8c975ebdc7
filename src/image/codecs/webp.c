/* Still WebP, in and out, through libwebp. */
#include "base/library.h"
#include "base/text.h"
#include "image/codecs/codecs.h"

#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/encode.h>

enum { RIFF_BYTES = 12, CHUNK_HEAD_BYTES = 8, VP8X_BYTES = 10 };
enum { LOSSLESS_QUALITY = 100 };

// clang-format off
#define FUNCTIONS(X)                                                           \
    X(WebPGetFeaturesInternal) X(WebPDecodeRGBAInto) X(WebPConfigInitInternal) \
    X(WebPPictureInitInternal) X(WebPPictureImportRGBA) X(WebPEncode)          \
    X(WebPPictureFree)
// clang-format on

typedef struct {
    FUNCTIONS(GF_SYMBOL_MEMBER)
} webp_library;

#define ROW(function) GF_SYMBOL_ROW(webp_library, function)
static const gf_symbol symbols[] = {FUNCTIONS(ROW)};
static const gf_library_desc library = {"libwebp.so.7", "WebP images",
                                        "libwebp7", symbols, GF_COUNT(symbols)};

bool gf_is_webp(const gf_encoded *file)
{
    return gf_encoded_has(file, 0, "RIFF") && gf_encoded_has(file, 8, "WEBP");
}

bool gf_webp_has_flag(const gf_encoded *file, gf_webp_flag flag)
{
    const size_t flags = RIFF_BYTES + CHUNK_HEAD_BYTES;
    return gf_is_webp(file) && gf_encoded_has(file, RIFF_BYTES, "VP8X") &&
           file->size > flags && file->bytes[flags] & flag;
}

bool gf_webp_is_cut(const gf_encoded *file)
{
    return file->size - CHUNK_HEAD_BYTES < gf_get_le(file->bytes + 4, 4);
}

/* A profile comes straight after the VP8X chunk. */
void gf_color_profile_read_webp(const gf_encoded *file,
                                gf_color_profile *profile)
{
    const size_t at = RIFF_BYTES + 2 * CHUNK_HEAD_BYTES + VP8X_BYTES;
    *profile = (gf_color_profile){0};
    if (file->size < at || !gf_encoded_has(file, at - CHUNK_HEAD_BYTES, "ICCP"))
        return;
    const size_t size = gf_get_le(file->bytes + at - 4, 4);
    if (size > file->size - at)
        return;
    profile->icc = (gf_blob){gf_memory_require(calloc(size + 1, 1)), size};
    memcpy(profile->icc.bytes, file->bytes + at, size);
}

bool gf_webp_apply_profile(const gf_encoded *file, const gf_image *image)
{
    gf_color_profile profile = {0};
    if (file->to_srgb)
        gf_color_profile_read_webp(file, &profile);
    const bool done = gf_color_convert_to_srgb(file, &profile, false, image);
    gf_color_profile_clear(&profile);
    return done;
}

bool gf_decode_webp(const gf_encoded *file, gf_image *image)
{
    if (gf_webp_is_cut(file))
        return gf_decode_truncated(file);
    webp_library webp;
    if (!gf_library_open(&library, &webp, file->origin, file->diags))
        return false;
    WebPBitstreamFeatures features;
    if (webp.WebPGetFeaturesInternal(file->bytes, file->size, &features,
                                     WEBP_DECODER_ABI_VERSION) != VP8_STATUS_OK)
        return gf_decode_malformed(file, "its header is damaged");
    if (!gf_decode_create(file, (uint32_t)features.width,
                          (uint32_t)features.height, GF_PIXEL_RGBA8, image))
        return false;
    image->opaque = !features.has_alpha;
    if (!webp.WebPDecodeRGBAInto(file->bytes, file->size, image->top_row,
                                 (size_t)(image->stride_bytes * image->height),
                                 (int)image->stride_bytes))
        return gf_decode_malformed(file, "its pixels are damaged");
    return gf_webp_apply_profile(file, image);
}

static int append(const uint8_t *bytes, size_t size, const WebPPicture *picture)
{
    gf_text_append(picture->custom_ptr, (const char *)bytes, size);
    return true;
}

static bool compress(const webp_library *webp, const gf_image *image,
                     const gf_still_desc *desc, gf_text *simple)
{
    WebPConfig config;
    WebPPicture picture;
    if (!webp->WebPConfigInitInternal(&config, WEBP_PRESET_DEFAULT,
                                      (float)desc->quality,
                                      WEBP_ENCODER_ABI_VERSION) ||
        !webp->WebPPictureInitInternal(&picture, WEBP_ENCODER_ABI_VERSION))
        return false;
    const bool compact = desc->how.effort == GF_PNG_COMPACT;
    config.method = compact ? 6 : 2;
    config.use_sharp_yuv = compact;
    config.lossless = config.exact = desc->quality == LOSSLESS_QUALITY;
    /* Without loss, libwebp's quality is how hard it tries. */
    if (config.lossless)
        config.quality = compact ? 75 : 25;
    picture.use_argb = true;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = append;
    picture.custom_ptr = simple;
    const bool done = webp->WebPPictureImportRGBA(&picture, image->top_row,
                                                  (int)image->stride_bytes) &&
                      webp->WebPEncode(&config, &picture);
    webp->WebPPictureFree(&picture);
    return done;
}

static void add_chunk_head(gf_text *out, const char *type, size_t size)
{
    uint8_t length[4];
    gf_put_le(length, 4, size);
    gf_text_add(out, type);
    gf_text_append(out, (const char *)length, 4);
}

/* Only the extended format, which starts with VP8X, may have other chunks.
 * Notes come before the pixels, so that a file that is cut short is still
 * known. */
static gf_blob add_notes(const gf_text *simple, const gf_image *image,
                         const gf_png_desc *how)
{
    const bool extended = memcmp(simple->bytes + RIFF_BYTES, "VP8X", 4) == 0;
    const size_t head_bytes =
        RIFF_BYTES + (extended ? CHUNK_HEAD_BYTES + VP8X_BYTES : 0);
    gf_text out = {0};
    gf_text_append(&out, simple->bytes, head_bytes);
    if (how->note_count && !extended) {
        uint8_t canvas[VP8X_BYTES] = {
            gf_image_is_translucent(image) ? GF_WEBP_ALPHA : 0};
        gf_put_le(canvas + 4, 3, (size_t)image->width - 1);
        gf_put_le(canvas + 7, 3, (size_t)image->height - 1);
        add_chunk_head(&out, "VP8X", sizeof canvas);
        gf_text_append(&out, (const char *)canvas, sizeof canvas);
    }
    for (size_t i = 0; i < how->note_count; i++) {
        const gf_png_note note = how->notes[i];
        const size_t size = strlen(note.keyword) + 1 + strlen(note.text);
        add_chunk_head(&out, GF_WEBP_NOTE_CHUNK, size);
        gf_text_append(&out, note.keyword, strlen(note.keyword) + 1);
        gf_text_append(&out, note.text, strlen(note.text) + size % 2);
    }
    gf_text_append(&out, simple->bytes + head_bytes,
                   simple->length - head_bytes);
    gf_put_le((uint8_t *)out.bytes + 4, 4, out.length - CHUNK_HEAD_BYTES);
    return (gf_blob){(uint8_t *)out.bytes, out.length};
}

bool gf_encode_webp(const gf_image *image, const gf_still_desc *desc,
                    gf_blob *file, gf_diags *diags)
{
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION)
        return GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                       "WebP holds at most %d pixels a side",
                       WEBP_MAX_DIMENSION);
    webp_library webp;
    if (!gf_library_open(&library, &webp, GF_NOWHERE, diags))
        return false;
    gf_text simple = {0};
    const bool done = compress(&webp, image, desc, &simple);
    if (done)
        *file = add_notes(&simple, image, &desc->how);
    gf_text_clear(&simple);
    return done || GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                           "libwebp cannot encode a picture of %dx%d; try a "
                           "smaller size or a lower --quality",
                           image->width, image->height);
}
