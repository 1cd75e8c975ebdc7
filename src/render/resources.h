/* resources.h: gives a program its uniforms, images and buffers, before it
 * runs. */
#ifndef GF_RENDER_RESOURCES_H
#define GF_RENDER_RESOURCES_H

#include "render/bindings.h"
#include "render/executor.h"

/* Checks that each image, buffer and camera fits the uniform that takes it. */
bool gf_resources_check(const gf_executor *executor, gf_diags *diags);

/* For one part of a mesh, or NULL, with the call's program in use. */
bool gf_resources_bind(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, const gf_geometry *part,
                       bool first_part, gf_diags *diags);

/* Finds what binding would refuse at time 0, and binds nothing. */
bool gf_resources_dry_run(const gf_draw_call *call, const gf_drawable *drawable,
                          gf_diags *diags);

/* The texture that a binding reads, writes or measures. NULL if it has none, or
 * if that depends on the part of the mesh. */
const gf_gl_texture *gf_resources_texture(const gf_executor *executor,
                                          const gf_draw_call *call,
                                          const gf_uniform_binding *binding);

/* Fails for a sampler or an image of a shape that no scene has. */
bool gf_resources_shape(const gf_glsl_variable *variable,
                        gf_texels_shape *shape);

#endif
