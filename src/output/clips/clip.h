/* clip.h: sinks that make one video or animated image. The file appears when
 * the sink finishes; until then, an earlier one is untouched. */
#ifndef GF_OUTPUT_CLIPS_CLIP_H
#define GF_OUTPUT_CLIPS_CLIP_H

#include "base/units.h"
#include "image/provenance.h"
#include "output/clips/soundtrack.h"
#include "output/pipeline/sink.h"
#include "output/sequences/destination.h"

enum { GF_DEFAULT_QUALITY = 80, GF_BEST_QUALITY = 100 };

typedef struct {
    const gf_destination *destination; /* of a clip's kind; retained */
    gf_size size;
    gf_rate fps;
    size_t frame_count;
    bool alpha;             /* frames may be translucent */
    int quality;            /* 1 to 100; zero is the default */
    gf_png_effort effort;   /* compact also chooses ffmpeg's slow settings */
    int threads;            /* for ffmpeg */
    double timeout_seconds; /* for an idle ffmpeg; zero is two minutes */
    /* Optional, for APNG. Retained; it may be filled in until frame 0. */
    const gf_provenance *provenance;
    /* Optional, for MP4, WebM and MOV; with `frame_count` frames. */
    const gf_soundtrack *sound;
} gf_clip_desc;

static inline bool gf_clip_has_sound(gf_out_kind kind)
{
    return kind == GF_OUT_MP4 || kind == GF_OUT_WEBM || kind == GF_OUT_MOV;
}

/* Creates the file's folder, and warns of what the format cannot keep. Frames
 * must be RGBA8, though APNG and MOV also take RGBA16. Destroy the sink on the
 * thread that created it. */
gf_sink *gf_clip_create(const gf_clip_desc *desc, gf_diags *diags);

#endif
