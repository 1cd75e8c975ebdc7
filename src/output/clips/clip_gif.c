/* GIF: one palette is chosen from a prepass over some frames, and a frame that
 * it does not suit gets its own. ffmpeg only compresses, since its palette
 * filters keep either every frame or every colour that they have seen. */
#include "output/clips/clip_format.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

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

/* Where the frames start: after the header, the global palette, and the
 * extension that makes the file loop. */
static size_t first_frame_offset(const uint8_t *file, size_t size)
{
    enum { FLAGS_AT = 10, HEADER_BYTES = 13, LOOP_BYTES = 19 };
    if (size < HEADER_BYTES)
        return size;
    const uint8_t flags = file[FLAGS_AT];
    const size_t end =
        HEADER_BYTES + (flags & 0x80 ? (size_t)6 << (flags & 7) : 0);
    if (end + LOOP_BYTES > size)
        return size;
    return end +
           (memcmp(file + end, "\x21\xFF\x0BNETSCAPE", 11) ? 0 : LOOP_BYTES);
}

/* The mark is a comment. It goes before the frames, since ffmpeg counts one
 * that follows them as a frame. Sets errno on failure. */
static bool insert_mark(int fd)
{
    static const char mark[] =
        "\x21\xFE\x1F" GF_CLIP_BLANK_SEAL; /* its NUL ends it */
    const off_t end = lseek(fd, 0, SEEK_END);
    uint8_t block[1 << 16];
    const ssize_t got = pread(fd, block, sizeof block, 0);
    if (end < 0 || got < 0)
        return false;
    const off_t start = (off_t)first_frame_offset(block, (size_t)got);
    for (off_t at = end; at > start;) {
        const ssize_t size = (ssize_t)MIN(at - start, (off_t)sizeof block);
        at -= size;
        if (pread(fd, block, (size_t)size, at) != size ||
            lseek(fd, at + (off_t)sizeof mark, SEEK_SET) < 0 ||
            !gf_file_write_all(fd, block, (size_t)size))
            return false;
    }
    return pwrite(fd, mark, sizeof mark, start) == sizeof mark;
}

static bool finish_gif(gf_sink *sink, gf_diags *diags)
{
    gf_clip *clip = (gf_clip *)sink;
    if (!gf_clip_await_ffmpeg(clip, diags))
        return false;
    if (insert_mark(clip->file.fd))
        return gf_clip_finish(sink, diags);
    gf_error_errno(diags, GF_NOWHERE, "write", clip->file.path);
    return false;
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
