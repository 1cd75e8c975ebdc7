/* spool.h: holds frames on disk, without loss, so that they can be encoded
 * several times and at several sizes, and be drawn only once. */
#ifndef GF_OUTPUT_PIPELINE_SPOOL_H
#define GF_OUTPUT_PIPELINE_SPOOL_H

#include "output/pipeline/pipeline.h"

/* A sink for RGBA8 or RGBA16 frames. Its file has no name, and lies in the
 * folder of `neighbour`, which must exist. */
gf_sink *gf_spool_create(const char *neighbour, gf_diags *diags);

/* The frames that it has taken, scaled down to `size`. Ask for them by
 * position; they come with their own numbers. It replaces the source that the
 * last call gave. */
gf_frame_source gf_spool_frames(gf_sink *sink, gf_size size);

#endif
