/* pipeline_check.h: refuses draws whose stages and state cannot work together.
 * Each function adds a located error if it returns false. */
#ifndef GF_RENDER_PIPELINE_CHECK_H
#define GF_RENDER_PIPELINE_CHECK_H

#include "render/programs.h"

/* Refuses a draw that could never change anything. `calls` are those of its
 * pass, of which it is number `index`. */
bool gf_pipeline_check_effect(const gf_draw_call *calls, size_t index,
                              gf_diags *diags);

/* A shader that picks a layer needs a pass that has some. */
bool gf_pipeline_check_layers(const gf_draw_call *call, gf_diags *diags);

/* A geometry stage takes one kind of primitive. */
bool gf_pipeline_check_topology(const gf_draw_call *call, gf_topology topology,
                                gf_diags *diags);

#endif
