/* pipeline.h: carries frames from a source to a sink. The caller's thread makes
 * them while other threads encode, through a queue of a few reused images, so
 * memory does not depend on the number of frames. */
#ifndef GF_OUTPUT_PIPELINE_PIPELINE_H
#define GF_OUTPUT_PIPELINE_PIPELINE_H

#include "base/units.h"
#include "base/workers.h"
#include "output/pipeline/sink.h"
#include "output/sequences/frame_list.h"

#include <stdatomic.h>

/* Fills frames. It has `draw`, or else `read`. */
typedef struct {
    void *context;
    gf_size size;
    gf_pixel_format format;

    /* On the caller's thread, into an image of that size and format. */
    bool (*draw)(void *context, gf_frame *frame, gf_diags *diags);
    /* Optional. If set, `draw` only begins a frame, and this completes the
     * older of at most two that have been begun. */
    bool (*complete)(void *context, gf_diags *diags);
    /* On several threads at once; it replaces the image. */
    bool (*read)(void *context, gf_frame *frame, gf_diags *diags);
} gf_frame_source;

typedef struct {
    gf_frame_source source;
    gf_sink *sink;
    const gf_frame_list *frames;
    int threads; /* that encode; with zero, the caller's does */
    /* Optional: the next position to take, shared with other processes that
     * work on the same list. Only for a sink that does not append. */
    atomic_size_t *shared_position;
    gf_worker *worker; /* optional; rested while the sink is waited for */

    /* Optional; called for each frame that is done, one call at a time. */
    void (*progress)(void *context, bool kept);
    void *context;
} gf_pipeline_desc;

/* Seconds, summed over threads. */
typedef struct {
    double wait_seconds; /* of the source, for a free image */
    double encode_seconds, append_seconds, finish_seconds;
} gf_pipeline_profile;

/* How often a run calls `progress`, if nothing fails. */
size_t gf_pipeline_steps(const gf_sink *sink, size_t frame_count);

/* Passes every frame to the sink, and finishes it. If the source fails, frames
 * that it had completed still reach the sink. Adds to `profile`. */
bool gf_pipeline_run(const gf_pipeline_desc *desc, gf_pipeline_profile *profile,
                     gf_diags *diags);

#endif
