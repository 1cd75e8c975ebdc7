/* assets.h: the curves and models of a scene. They may be built from each
 * other, and never change. */
#ifndef GF_WORLD_ASSETS_H
#define GF_WORLD_ASSETS_H

#include "world/curve.h"
#include "world/model.h"

typedef struct gf_assets gf_assets;

/* Builds them all. Returns NULL with a located error on failure. */
gf_assets *gf_assets_create(const gf_scene *scene, gf_diags *diags);
void gf_assets_destroy(gf_assets *assets);

const gf_curve *gf_assets_curve(const gf_assets *assets, size_t path);
const gf_model *gf_assets_model(const gf_assets *assets, size_t mesh);

#endif
