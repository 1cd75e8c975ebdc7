/* uploads.h: the driver's copies of a scene's textures and geometry. */
#ifndef GF_RENDER_UPLOADS_H
#define GF_RENDER_UPLOADS_H

#include "gl/texture.h"
#include "render/plan.h"
#include "world/models/material.h"

typedef struct gf_uploads gf_uploads;

/* Reads the scene's image files, and generates the textures that are used.
 * Returns NULL with located errors on failure. */
gf_uploads *gf_uploads_create(gf_gl *gl, const gf_scene *scene,
                              const gf_plan *plan, gf_worker *worker,
                              gf_diags *diags);

/* NULL is accepted. */
void gf_uploads_destroy(gf_uploads *uploads);

/* Shows each animated texture as it is `fraction` of a frame after `frame`. */
bool gf_uploads_seek(gf_uploads *uploads, int frame, double fraction,
                     gf_diags *diags);

/* Replaces the texels of scene.textures[index] until the next seek or call. It
 * may change them. */
bool gf_uploads_replace(gf_uploads *uploads, size_t index, gf_texels *texels,
                        gf_diags *diags);

/* Tells whether scene.textures[index] is read, and changes with time. */
bool gf_uploads_texture_is_animated(const gf_uploads *uploads, size_t index);

/* The texture that a reader in the plan refers to. */
const gf_gl_texture *gf_uploads_texture(const gf_uploads *uploads,
                                        const gf_image_ref *image);

/* These return NULL with an error at `origin` on failure. Their results last as
 * long as the uploads. */
gf_gl_mesh *gf_uploads_mesh(gf_uploads *uploads, const gf_geometry *geometry,
                            gf_span origin, gf_diags *diags);
/* A map that the part lacks is one texel that changes nothing. The first call
 * for a texture may unbind any other. */
const gf_gl_texture *
gf_uploads_material_texture(gf_uploads *uploads, const gf_geometry *part,
                            gf_material_property property, bool premultiplied,
                            gf_span origin, gf_diags *diags);

#endif
