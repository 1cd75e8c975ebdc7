/* terrain.h: shaping ground, and standing things on it. */
#ifndef GF_WORLD_MESHES_TERRAIN_H
#define GF_WORLD_MESHES_TERRAIN_H

#include "world/meshes/model.h"
#include "world/paths/curve.h"

typedef struct {
    float height;
    float paved; /* 1 on a roadbed, falling to 0 over its shoulder */
} gf_ground_sample;

/* Rows of samples from +Z to -Z, each from -X to +X. */
typedef struct {
    gf_ground_sample *samples;
    size_t columns, rows;
    double size[2];
} gf_ground;

/* A terrain under construction: its vertices are those of `ground`. */
typedef struct {
    gf_ground *ground;
    gf_geometry *geometry;
} gf_terrain_builder;

/* Fills an empty ground and geometry from the terrain's texture and hills. */
bool gf_terrain_build_heights(gf_terrain_builder builder, const gf_scene *scene,
                              const gf_mesh *mesh, gf_diags *diags);
bool gf_terrain_add_roadbed(gf_terrain_builder builder,
                            const gf_roadbed *roadbed, const gf_curve *curve,
                            gf_diags *diags);

/* Moves the vertices to their heights. Their data[0] is gf_ground_sample.paved.
 */
void gf_terrain_finish(gf_terrain_builder builder);

/* Past the edge, the ground goes on as it is there. */
gf_ground_sample gf_ground_at(const gf_ground *ground, double x, double z);
void gf_ground_clear(gf_ground *ground);

/* Adds copies of `source` to `model`. `ground` may be NULL. */
bool gf_scatter_build(const gf_scatter *scatter, const gf_ground *ground,
                      gf_random_key key, const gf_model *source,
                      gf_model *model, gf_diags *diags);

#endif
