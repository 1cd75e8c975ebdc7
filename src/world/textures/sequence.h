/* sequence.h: the numbered files of an image sequence. */
#ifndef GF_WORLD_TEXTURES_SEQUENCE_H
#define GF_WORLD_TEXTURES_SEQUENCE_H

#include "base/frame_pattern.h"
#include "base/inputs.h"
#include "scene/reader/schema.h"

typedef struct {
    gf_frame_pattern pattern;
    int first; /* 0 or 1 */
    int count; /* at least 1, though the first file may be missing */
} gf_sequence;

/* Finds the files, and notes each as an input. A gap is an error. */
bool gf_sequence_open(gf_inputs *inputs, gf_file_ref name,
                      gf_sequence *sequence, gf_diags *diags);

const char *gf_sequence_path(gf_arena *arena, const gf_sequence *sequence,
                             int index);

/* The image that shows `fraction` of a frame after `frame` of a scene. The
 * sequence repeats. For whole frames the arithmetic is exact. */
int gf_sequence_index_at(const gf_sequence *sequence, gf_rate own_fps,
                         gf_rate scene_fps, int frame, double fraction);

#endif
