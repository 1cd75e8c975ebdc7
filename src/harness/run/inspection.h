/* inspection.h: the exact values of one pixel in every pass and of buffers,
 * and how the shaders came by them. docs/inspecting.md describes the JSON. */
#ifndef GF_HARNESS_RUN_INSPECTION_H
#define GF_HARNESS_RUN_INSPECTION_H

#include "gl/device.h"
#include "load/load.h"
#include "output/sequences/frame_list.h"
#include "render/findings.h"

#include "base/workers.h"

#include <jansson.h>

typedef struct {
    const char *path;
    const gf_load_options *load;
    gf_frame_list frames;
    const char *pass; /* or one part of it; NULL for all */
    int x, y;         /* from the top left of that pass, or of the picture */
    bool has_pixel, trace;
    const gf_invocation_place *invocation; /* to trace in place of a pixel */
    gf_strings buffers;
    gf_frame_list elements; /* of their arrays */
} gf_inspection_desc;

/* Returns a new reference, or NULL with errors. */
json_t *gf_inspect(gf_gl *gl, gf_worker *worker, const gf_inspection_desc *desc,
                   gf_diags *diags);

#endif
