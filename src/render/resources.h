/* resources.h: gives a program its uniforms and images, before it runs. */
#ifndef GF_RENDER_RESOURCES_H
#define GF_RENDER_RESOURCES_H

#include "render/bindings.h"
#include "render/executor.h"

/* Checks that each sampler is given an image of its own shape. */
bool gf_resources_check(const gf_executor *executor, gf_diags *diags);

/* For one part of a mesh, with the call's program in use. */
bool gf_resources_bind(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, const gf_geometry *part,
                       bool first_part, gf_diags *diags);

#endif
