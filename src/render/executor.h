/* executor.h: draws one pass. */
#ifndef GF_RENDER_EXECUTOR_H
#define GF_RENDER_EXECUTOR_H

#include "render/buffer_state.h"
#include "render/render_target.h"
#include "render/uploads.h"

/* Everything that drawing uses; the renderer owns it. */
typedef struct {
    gf_gl *gl;
    const gf_scene *scene;
    gf_world *world;
    gf_programs programs;
    gf_uploads *uploads;
    gf_render_target *render_targets; /* one for each pass */
    gf_gl_buffer *buffers;            /* one for each of the scene's */
    gf_buffer_state *buffer_state;
} gf_executor;

/* The world and the uploads have been moved to `seconds`. `again` says that the
 * last drawing of this pass succeeded, so that what is still can be reused. */
bool gf_executor_draw(const gf_executor *executor, size_t pass, int frame,
                      double seconds, bool again, gf_diags *diags);

/* Evaluates what that would at time 0, and draws nothing. */
bool gf_executor_dry_run(const gf_executor *executor, size_t pass,
                         gf_diags *diags);

#endif
