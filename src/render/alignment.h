/* alignment.h: samplers that are read only at the centres of texels. They need
 * one texel in the place of four, of which three would weigh nothing. */
#ifndef GF_RENDER_ALIGNMENT_H
#define GF_RENDER_ALIGNMENT_H

#include "render/executor.h"

/* Sets the `alignment` of the call's bindings. */
void gf_alignment_find(gf_arena *arena, gf_draw_call *call);

/* Tells whether the images have the sizes for which that holds. */
bool gf_alignment_holds(const gf_executor *executor, const gf_draw_call *call,
                        const gf_uniform_binding *binding);

#endif
