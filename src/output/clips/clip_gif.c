/* GIF: one palette is chosen from a prepass over some frames, and a frame that
 * it does not suit gets its own. ffmpeg only compresses, since its palette
 * filters keep either every frame or every colour that they have seen. */
#include "output/clips/clip_format.h"

#include <stdlib.h>
#include <string.h>

/* Browsers stretch a delay under 20 ms to 100 ms. */
enum { TICKS_A_SECOND = 100, MOST_FPS = 50, MOST_DELAY = 65535 };

enum { SURVEYED_FRAMES = 12 };

typedef struct {
    gf_sink sink;
    gf_palette *palette;
    int color_count;
} prepass;

static bool survey_frame(gf_sink *sink, const gf_frame *frame,
                         const gf_packet *packet, gf_diags *diags)
{
    (void)packet;
    (void)diags;
    gf_palette_count(((prepass *)sink)->palette, &frame->image);
    return true;
}

static bool end_survey(gf_sink *sink, gf_diags *diags)
{
    (void)diags;
    const prepass *self = (prepass *)sink;
    gf_palette_choose(self->palette, self->color_count);
    return true;
}

static int count_colors(const gf_clip *clip)
{
    const int quality = clip->desc.quality;
    return quality >= GF_DEFAULT_QUALITY ? GF_PALETTE_COLORS
                                         : 8 + quality * quality / 26;
}

/* With alpha, only a full prepass can tell whether any frame has holes. */
static gf_sink *create_prepass(const gf_clip *clip)
{
    const size_t step = clip->desc.frame_count / SURVEYED_FRAMES;
    prepass *self = gf_memory_require(malloc(sizeof *self));
    *self = (prepass){
        .sink = {.append = survey_frame,
                 .finish = end_survey,
                 .skip = step > 1 && !clip->desc.alpha ? step - 1
                                                       : clip->sink.skip},
        .palette = clip->palette,
        .color_count = count_colors(clip),
    };
    return &self->sink;
}

static void apply_own_palette(const gf_clip *clip, const gf_image *image,
                              uint8_t *indices, uint32_t *table)
{
    gf_palette *own = gf_palette_create();
    gf_palette_count(own, image);
    gf_palette_choose(own, count_colors(clip));
    gf_palette_apply(own, image, indices);
    gf_palette_table(own, table);
    gf_palette_destroy(own);
}

/* A raw pal8 frame is its indices and then its palette. */
static bool encode_indices(const gf_sink *sink, gf_frame *frame,
                           gf_packet *packet, gf_diags *diags)
{
    const gf_clip *clip = (const gf_clip *)sink;
    const size_t count =
        (size_t)frame->image.width * (size_t)frame->image.height;
    uint32_t table[GF_PALETTE_COLORS + 1];
    uint8_t *indices = gf_packet_reserve(packet, count + sizeof table, diags);
    if (!indices)
        return false;
    /* The first frame, which was in the prepass, gives the file its palette. */
    if (gf_palette_apply(clip->palette, &frame->image, indices) ||
        frame->position == 0)
        gf_palette_table(clip->palette, table);
    else
        apply_own_palette(clip, &frame->image, indices, table);
    memcpy(indices + count, table, sizeof table);
    /* ffmpeg never has a frame without holes erased, so that one would show
     * through the holes of all that follow. */
    if (gf_palette_saw_holes(clip->palette) &&
        !memchr(indices, GF_PALETTE_HOLE, count))
        indices[0] = GF_PALETTE_HOLE;
    return true;
}

/* If a frame has the file's palette, ffmpeg leaves out the pixels whose index
 * is as in the frame before, even if that had another palette. Giving the hole
 * a colour, which nobody sees, makes it take such a frame whole. */
static bool append_indices(gf_sink *sink, const gf_frame *frame,
                           const gf_packet *packet, gf_diags *diags)
{
    gf_clip *clip = (gf_clip *)sink;
    const size_t size = packet->size - sizeof(uint32_t);
    const uint8_t *colors = packet->bytes + size - sizeof clip->last_colors;
    const uint32_t hole =
        frame->position > 0 &&
        memcmp(colors, clip->last_colors, sizeof clip->last_colors) != 0;
    memcpy(clip->last_colors, colors, sizeof clip->last_colors);
    return gf_clip_write(clip, packet->bytes, size, diags) &&
           gf_clip_write(clip, &hole, sizeof hole, diags);
}

/* The mark is a comment extension, before the trailer. */
static bool finish_gif(gf_sink *sink, gf_diags *diags)
{
    static const char mark[] = "\x21\xFE\x0E" GF_CLIP_MARK "\0;";
    return gf_clip_finish_marked((gf_clip *)sink, mark, sizeof mark - 1, 1,
                                 diags);
}

bool gf_clip_open_gif(gf_clip *clip, gf_diags *diags)
{
    gf_clip_limit_rate(clip, MOST_FPS, diags);
    clip->palette = gf_palette_create();
    clip->sink.prepass = create_prepass(clip);
    clip->sink.encode = encode_indices;
    clip->sink.append = append_indices;
    clip->sink.finish = finish_gif;

    const size_t last = gf_sink_taken(&clip->sink, clip->desc.frame_count) - 1;
    return gf_clip_start_ffmpeg(
        clip, "pal8", clip->desc.size, diags,
        "-c:v gif -gifflags %s -loop 0 -final_delay %ld -f gif",
        clip->desc.alpha ? "0" : "offsetting+transdiff",
        gf_clip_delay(clip, last, TICKS_A_SECOND, MOST_DELAY));
}
