/* GIF: frames are shown twice, first to choose a palette and then to use it.
 * ffmpeg only compresses, since its own palette filters keep either every frame
 * or every colour that they have seen. */
#include "output/clip_format.h"

#include <stdlib.h>
#include <string.h>

/* Browsers stretch a delay under 20 ms to 100 ms. */
enum { TICKS_A_SECOND = 100, MOST_FPS = 50, MOST_DELAY = 65535 };

typedef struct {
    gf_sink sink;
    gf_palette *palette;
    int color_count;
} survey;

static bool survey_frame(gf_sink *sink, const gf_frame *frame,
                         const gf_packet *packet, gf_diags *diags)
{
    (void)packet;
    (void)diags;
    gf_palette_count(((survey *)sink)->palette, &frame->image);
    return true;
}

static bool end_survey(gf_sink *sink, gf_diags *diags)
{
    (void)diags;
    const survey *self = (survey *)sink;
    gf_palette_choose(self->palette, self->color_count);
    return true;
}

static gf_sink *create_survey(const gf_clip *clip)
{
    const int quality = clip->desc.quality;
    survey *self = gf_memory_require(malloc(sizeof *self));
    *self = (survey){
        .sink = {.append = survey_frame,
                 .finish = end_survey,
                 .skip = clip->sink.skip},
        .palette = clip->palette,
        .color_count = quality >= GF_DEFAULT_QUALITY
                           ? GF_PALETTE_COLORS
                           : 8 + quality * quality / 26,
    };
    return &self->sink;
}

/* A raw pal8 frame is its indices and then its palette. */
static bool encode_indices(const gf_sink *sink, gf_frame *frame,
                           gf_packet *packet, gf_diags *diags)
{
    const gf_palette *palette = ((const gf_clip *)sink)->palette;
    const size_t count =
        (size_t)frame->image.width * (size_t)frame->image.height;
    uint32_t table[GF_PALETTE_COLORS + 1];
    uint8_t *indices = gf_packet_reserve(packet, count + sizeof table, diags);
    if (!indices)
        return false;
    gf_palette_apply(palette, &frame->image, indices);
    gf_palette_table(palette, table);
    memcpy(indices + count, table, sizeof table);
    /* ffmpeg never has a frame without holes erased, so that one would show
     * through the holes of all that follow. */
    if (gf_palette_saw_holes(palette) &&
        !memchr(indices, GF_PALETTE_HOLE, count))
        indices[0] = GF_PALETTE_HOLE;
    return true;
}

bool gf_clip_open_gif(gf_clip *clip, gf_diags *diags)
{
    gf_clip_limit_rate(clip, MOST_FPS, diags);
    clip->palette = gf_palette_create();
    clip->sink.survey = create_survey(clip);
    clip->sink.encode = encode_indices;

    const size_t last = gf_sink_taken(&clip->sink, clip->desc.frame_count) - 1;
    return gf_clip_start_ffmpeg(
        clip, "pal8", clip->desc.size, diags,
        "-c:v gif -gifflags %s -loop 0 -final_delay %ld -f gif",
        clip->desc.alpha ? "0" : "offsetting+transdiff",
        gf_clip_delay(clip, last, TICKS_A_SECOND, MOST_DELAY));
}
