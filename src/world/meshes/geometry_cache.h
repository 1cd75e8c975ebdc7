/* geometry_cache.h: the curves and models of a scene. They may be built from
 * each other, and never change. */
#ifndef GF_WORLD_MESHES_GEOMETRY_CACHE_H
#define GF_WORLD_MESHES_GEOMETRY_CACHE_H

#include "world/meshes/model.h"
#include "world/paths/curve.h"

typedef struct gf_geometry_cache gf_geometry_cache;

/* Builds them all. Returns NULL with a located error on failure. */
gf_geometry_cache *gf_geometry_cache_create(const gf_scene *scene,
                                            gf_diags *diags);
void gf_geometry_cache_destroy(gf_geometry_cache *cache);

const gf_curve *gf_geometry_cache_curve(const gf_geometry_cache *cache,
                                        size_t path);
const gf_model *gf_geometry_cache_model(const gf_geometry_cache *cache,
                                        size_t mesh);

#endif
