/* geometry_cache.h: the curves and models of a scene. They may be built from
 * each other, and never change. */
#ifndef GF_WORLD_MESHES_GEOMETRY_CACHE_H
#define GF_WORLD_MESHES_GEOMETRY_CACHE_H

#include "world/meshes/model.h"
#include "world/paths/curve.h"

typedef struct gf_stock gf_stock;

/* Builds them all. Returns NULL with a located error on failure. */
gf_stock *gf_stock_create(const gf_scene *scene, gf_diags *diags);
void gf_stock_destroy(gf_stock *stock);

const gf_curve *gf_stock_curve(const gf_stock *stock, size_t path);
const gf_model *gf_stock_model(const gf_stock *stock, size_t mesh);

#endif
