/* geometry_cache.h: the curves and models of a scene. They may be built from
 * each other, and only a model's animation changes them. */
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

/* A mesh at one time. The addresses of its parts never change. */
typedef struct {
    const gf_model *model;
    /* Or NULL. These stand for its last parts, with their skins not applied. */
    const gf_model *unskinned;
} gf_mesh_pose;

/* `unskinned` is given only if `apply_skins` is false; the parts that it stands
 * for may then be those of another time. */
bool gf_geometry_cache_pose(gf_geometry_cache *cache, size_t mesh,
                            double seconds, bool apply_skins,
                            gf_mesh_pose *pose, gf_diags *diags);
bool gf_geometry_cache_moves(const gf_geometry_cache *cache, size_t mesh);

#endif
