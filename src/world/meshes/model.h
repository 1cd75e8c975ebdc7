/* model.h: a mesh as a few geometries, one for each texture and primitive. */
#ifndef GF_WORLD_MESHES_MODEL_H
#define GF_WORLD_MESHES_MODEL_H

#include "world/meshes/geometry.h"

/* Zero is empty. It owns its parts, but not their textures. */
typedef struct {
    gf_geometry *parts;
    size_t count;
} gf_model;

/* Finds or adds a part. The address holds until another is added. */
gf_geometry *gf_model_part(gf_model *model, gf_primitive primitive,
                           const gf_base_texture *texture);

/* Makes room for copies of `source`, so that too many are refused at once. */
bool gf_model_reserve(gf_model *model, const gf_model *source, double copies,
                      gf_span origin, gf_diags *diags);

/* Adds a placed and tinted copy of `source`, for which there must be room. */
void gf_model_add(gf_model *model, const gf_model *source, mat4s matrix,
                  const double color[4]);

/* Adds a placed geometry, and takes over its buffers if that saves a copy. The
 * caller still clears it. */
bool gf_model_absorb(gf_model *model, gf_geometry *geometry, mat4s matrix,
                     gf_span origin, gf_diags *diags);

void gf_model_tint(gf_model *model, const double color[4]);

/* Centres it, and scales it so that its longest side spans -1 to 1. */
void gf_model_fit(gf_model *model);

size_t gf_model_vertex_count(const gf_model *model);
void gf_model_clear(gf_model *model);

#endif
