/* draw_call.h: makes one draw of a pass, or one dispatch. */
#ifndef GF_RENDER_DRAW_CALL_H
#define GF_RENDER_DRAW_CALL_H

#include "render/bindings.h"
#include "render/executor.h"

/* Draws into the bound framebuffer. `call` lies among those of its pass. Adds
 * what it may touch to `damage`, unless that is NULL. */
bool gf_draw_call_make(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, gf_gl_rect *damage,
                       gf_diags *diags);

/* Evaluates what that would, and draws nothing. */
bool gf_draw_call_dry_run(const gf_executor *executor,
                          const gf_draw_context *context,
                          const gf_draw_call *call, gf_diags *diags);

bool gf_color_at(const gf_number numbers[4], double seconds, float color[4],
                 gf_diags *diags);

#endif
