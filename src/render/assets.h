/* assets.h: the driver's copies of a scene's textures and geometry. */
#ifndef GF_RENDER_ASSETS_H
#define GF_RENDER_ASSETS_H

#include "gl/texture.h"
#include "render/plan.h"

typedef struct gf_assets gf_assets;

/* Reads the scene's image files, and generates the textures that are used.
 * Returns NULL with located errors on failure. */
gf_assets *gf_assets_create(gf_gl *gl, const gf_scene *scene,
                            const gf_plan *plan, gf_worker *worker,
                            gf_diags *diags);

/* NULL is accepted. */
void gf_assets_destroy(gf_assets *assets);

/* Shows each image sequence at this time. */
bool gf_assets_seek(gf_assets *assets, double seconds, gf_diags *diags);

/* scene.textures[index], which the plan uses. */
const gf_gl_texture *gf_assets_texture(const gf_assets *assets, size_t index);

/* These return NULL with an error at `origin` on failure. Their results last as
 * long as the assets. */
gf_gl_mesh *gf_assets_mesh(gf_assets *assets, const gf_geometry *geometry,
                           gf_span origin, gf_diags *diags);
const gf_gl_texture *gf_assets_base_texture(gf_assets *assets,
                                            const gf_geometry *geometry,
                                            gf_span origin, gf_diags *diags);

#endif
