#include "image/codecs/webp_animation.h"

#include "base/library.h"
#include "image/codecs/codecs.h"

#include <stdlib.h>
#include <string.h>
#include <webp/demux.h>

#define FUNCTIONS(X)                                                           \
    X(WebPAnimDecoderNewInternal)                                              \
    X(WebPAnimDecoderGetInfo)                                                  \
    X(WebPAnimDecoderGetNext) X(WebPAnimDecoderReset) X(WebPAnimDecoderDelete)

typedef struct {
    FUNCTIONS(GF_SYMBOL_MEMBER)
} demux_library;

#define ROW(function) GF_SYMBOL_ROW(demux_library, function)
static const gf_symbol symbols[] = {FUNCTIONS(ROW)};
static const gf_library_desc library = {"libwebpdemux.so.2",
                                        "animated WebP images", "libwebpdemux2",
                                        symbols, GF_COUNT(symbols)};

/* Offsets in a file, and then in an ANMF chunk. */
enum {
    FIRST_CHUNK = 12,
    CANVAS_WIDTH = 24,
    CANVAS_HEIGHT = 27,
    HEADER_BYTES = 30
};
enum { FRAME_DELAY = 20, FRAME_HEAD_BYTES = 24 };

struct gf_webp_animation {
    gf_encoded file;
    demux_library demux;
    WebPAnimDecoder *decoder;
    size_t next_chunk; /* from which to look for a delay */
    gf_image canvas;   /* a copy, since the decoder draws on its own */
    size_t drawn;      /* the canvas shows frame `drawn - 1`; none if zero */
};

static bool start(gf_webp_animation *self, gf_webp_counts *counts)
{
    const gf_encoded *file = &self->file;
    if (file->size < HEADER_BYTES || gf_webp_is_cut(file)) {
        gf_decode_truncated(file);
        return false;
    }
    if (!gf_library_open(&library, &self->demux, file->origin, file->diags) ||
        !gf_decode_create(file, 1 + gf_get_le(file->bytes + CANVAS_WIDTH, 3),
                          1 + gf_get_le(file->bytes + CANVAS_HEIGHT, 3),
                          GF_PIXEL_RGBA8, &self->canvas))
        return false;
    self->decoder = self->demux.WebPAnimDecoderNewInternal(
        &(WebPData){file->bytes, file->size}, NULL, WEBP_DEMUX_ABI_VERSION);
    WebPAnimInfo info;
    if (!self->decoder ||
        !self->demux.WebPAnimDecoderGetInfo(self->decoder, &info) ||
        !info.frame_count)
        return gf_decode_malformed(file, "its frames are damaged");
    *counts = (gf_webp_counts){info.frame_count, info.loop_count};
    self->canvas.opaque = !gf_webp_has_flag(file, GF_WEBP_ALPHA);
    return true;
}

gf_webp_animation *gf_webp_animation_open(const gf_encoded *file,
                                          gf_webp_counts *counts)
{
    gf_webp_animation *self = gf_memory_require(malloc(sizeof *self));
    *self = (gf_webp_animation){.file = *file, .next_chunk = FIRST_CHUNK};
    if (start(self, counts))
        return self;
    gf_webp_animation_close(self);
    return NULL;
}

void gf_webp_animation_close(gf_webp_animation *animation)
{
    if (!animation)
        return;
    if (animation->decoder)
        animation->demux.WebPAnimDecoderDelete(animation->decoder);
    gf_image_clear(&animation->canvas);
    free(animation);
}

/* The library's own iterator searches from the start for each frame. */
int gf_webp_animation_next_delay_ms(gf_webp_animation *animation)
{
    const gf_encoded *file = &animation->file;
    while (animation->next_chunk + FRAME_HEAD_BYTES <= file->size) {
        const uint8_t *chunk = file->bytes + animation->next_chunk;
        const size_t size = gf_get_le(chunk + 4, 4);
        animation->next_chunk += 8 + size + size % 2;
        if (memcmp(chunk, "ANMF", 4) == 0)
            return (int)gf_get_le(chunk + FRAME_DELAY, 3);
    }
    return 0;
}

const gf_image *gf_webp_animation_frame(gf_webp_animation *animation,
                                        size_t index, gf_diags *diags)
{
    const gf_image *canvas = &animation->canvas;
    size_t next = animation->drawn;
    if (next == index + 1)
        return canvas;
    if (next == 0 || next > index) {
        animation->demux.WebPAnimDecoderReset(animation->decoder);
        next = 0;
    }
    animation->file.diags = diags;
    animation->drawn = 0;
    uint8_t *pixels = NULL;
    for (int end_ms = 0; next <= index; next++) {
        if (!animation->demux.WebPAnimDecoderGetNext(animation->decoder,
                                                     &pixels, &end_ms)) {
            gf_decode_malformed(&animation->file,
                                "a frame's pixels are damaged");
            return NULL;
        }
    }
    memcpy(canvas->top_row, pixels,
           (size_t)(canvas->stride_bytes * canvas->height));
    if (!gf_webp_apply_profile(&animation->file, canvas))
        return NULL;
    animation->drawn = next;
    return canvas;
}

bool gf_decode_animated_webp(const gf_encoded *file, gf_image *image)
{
    gf_webp_animation *animation =
        gf_webp_animation_open(file, &(gf_webp_counts){0});
    const bool done =
        animation && gf_webp_animation_frame(animation, 0, file->diags);
    if (done) {
        *image = animation->canvas;
        animation->canvas = (gf_image){0};
    }
    gf_webp_animation_close(animation);
    return done;
}
