/* stamp.h: the note in each frame's PNG that says how it was made. It tells
 * --resume what to keep, `encode` what belongs together, and a later render
 * which files are goldframe's own. */
#ifndef GF_OUTPUT_SEQUENCES_STAMP_H
#define GF_OUTPUT_SEQUENCES_STAMP_H

#include "base/units.h"
#include "gl/device.h"
#include "image/png_write.h"

typedef struct {
    int frame;
    int frame_count; /* of the scene, whichever frames were asked for */
    gf_rate fps;
    uint64_t
        fingerprint; /* a hash of the files and options that decide pixels */
    uint64_t driver; /* a hash of the GL renderer and its version */
} gf_stamp;

gf_png_note gf_stamp_note(gf_arena *arena, const gf_stamp *stamp);

/* The renderer, as the provenance of frames and goldens has it. */
const char *gf_renderer_note(gf_arena *arena, const gf_gl_info *info);

/* Returns false if the file is not one that goldframe wrote as `frame`. */
bool gf_stamp_read(const char *path, int frame, gf_stamp *stamp);

#endif
