/* clip_format.h: what the formats of clips share. Each fills in the methods of
 * a gf_clip whose temporary file is open, and starts its encoder if it has one.
 */
#ifndef GF_OUTPUT_CLIPS_CLIP_FORMAT_H
#define GF_OUTPUT_CLIPS_CLIP_FORMAT_H

#include "base/process.h"
#include "output/clips/clip.h"
#include "output/clips/palette.h"
#include "output/clips/yuv.h"
#include "output/write_guard.h"

/* Each format wraps the mark in an element that players skip, and whose header
 * has this length in it. */
_Static_assert(sizeof GF_CLIP_MARK - 1 == 14, "the formats count 14 bytes");
_Static_assert(sizeof GF_CLIP_BLANK_SEAL - 1 == 31, "and 31 for a seal");

/* The planes are already BT.709, so these only label them. The options reach
 * the stream up to ffmpeg 6, and the filter does from 7 on. */
#define GF_CLIP_COLOR_TAGS                                                     \
    "-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:"           \
    "color_trc=bt709 -color_range tv -colorspace bt709 "                       \
    "-color_primaries bt709 -color_trc bt709 -chroma_sample_location center"

typedef struct {
    gf_sink sink;
    gf_clip_desc desc;
    gf_atomic_file file;    /* standard output has only its `fd` */
    gf_atomic_file samples; /* of the sound, if any; never committed */
    gf_process ffmpeg;
    gf_yuv_layout layout; /* MP4, WebM and Y4M */
    int most_fps;         /* GIF, WebP and APNG */
    gf_palette *palette;  /* GIF, as is the next */
    uint32_t last_colors[GF_PALETTE_COLORS];
} gf_clip;

bool gf_clip_open_mp4(gf_clip *clip, gf_diags *diags);
bool gf_clip_open_webm(gf_clip *clip, gf_diags *diags);
bool gf_clip_open_mov(gf_clip *clip, gf_diags *diags);
bool gf_clip_open_y4m(gf_clip *clip, gf_diags *diags);
bool gf_clip_open_gif(gf_clip *clip, gf_diags *diags);
bool gf_clip_open_webp(gf_clip *clip, gf_diags *diags);
bool gf_clip_open_apng(gf_clip *clip, gf_diags *diags);

/* For a format with sound: mixes it, so that ffmpeg starts with that stream
 * too. */
bool gf_clip_prepare_sound(gf_clip *clip, gf_diags *diags);

/* Starts ffmpeg on raw frames, writing to the temporary file. `options` are
 * words with spaces between them, and never hold anything that a user wrote. */
bool gf_clip_start_ffmpeg(gf_clip *clip, const char *pixel_format, gf_size size,
                          gf_diags *diags, const char *options, ...)
    GF_PRINTF(5, 6);

/* Writes to ffmpeg if there is one, else to the temporary file. */
bool gf_clip_write(gf_clip *clip, const void *bytes, size_t size,
                   gf_diags *diags);

/* Waits for ffmpeg, if it still runs. */
bool gf_clip_await_ffmpeg(gf_clip *clip, gf_diags *diags);

/* Awaits ffmpeg, appends these bytes, which hold GF_CLIP_MARK, and finishes. */
bool gf_clip_finish_marked(gf_clip *clip, const char *mark, size_t size,
                           gf_diags *diags);

/* The usual `finish`: awaits ffmpeg and commits the temporary file. */
bool gf_clip_finish(gf_sink *sink, gf_diags *diags);

/* The `finish` of MP4 and MOV. */
bool gf_clip_finish_boxes(gf_sink *sink, gf_diags *diags);

/* For how many ticks the frame at `position` is shown: no fewer than browsers
 * honour, and at most `most`. Its start and end are rounded, so that errors do
 * not add up along the clip. */
long gf_clip_delay(const gf_clip *clip, size_t position, int ticks_a_second,
                   long most);

/* Warns if frames come faster than browsers play the format, and has the sink
 * leave out enough of them. */
void gf_clip_limit_rate(gf_clip *clip, int most_fps, gf_diags *diags);

#endif
