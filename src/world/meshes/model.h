/* model.h: a mesh as a few geometries, one for each material and primitive. */
#ifndef GF_WORLD_MESHES_MODEL_H
#define GF_WORLD_MESHES_MODEL_H

#include "world/meshes/geometry.h"

/* Zero is empty. It owns its parts, but not their materials. */
typedef struct {
    gf_geometry *parts;
    size_t count;
} gf_model;

/* Finds or adds a part with the primitive and the material of `like`. The
 * address holds until another is added. */
gf_geometry *gf_model_part(gf_model *model, const gf_geometry *like);
gf_geometry *gf_model_new_part(gf_model *model, const gf_geometry *like);

/* Makes room for copies of `source`, so that too many are refused at once. */
bool gf_model_reserve(gf_model *model, const gf_model *source, double copies,
                      gf_span origin, gf_diags *diags);

/* Adds a placed and tinted copy of `source`, for which there must be room. */
void gf_model_add(gf_model *model, const gf_model *source, mat4s matrix,
                  const double color[4]);

/* The same two for one part, with no tint. */
bool gf_model_reserve_part(gf_geometry *part, const gf_geometry *source,
                           double copies, gf_span origin, gf_diags *diags);
void gf_model_add_to_part(gf_geometry *part, const gf_geometry *source,
                          mat4s matrix);

/* Gives an empty part the storage of `source`, placed, and leaves that empty.
 */
void gf_model_move_to_part(gf_geometry *part, gf_geometry *source,
                           mat4s matrix);

/* Moves a position, and turns the normal and the tangent with it. */
void gf_vertex_transform(gf_vertex *vertex, const mat4s *matrix);

/* Adds a placed geometry, and takes over its buffers if that saves a copy. The
 * caller still clears it. */
bool gf_model_absorb(gf_model *model, gf_geometry *geometry, mat4s matrix,
                     gf_span origin, gf_diags *diags);

void gf_model_tint(gf_model *model, const double color[4]);

/* What centres a model, and scales it so that its longest side spans -1 to 1.
 */
typedef struct {
    vec3s centre;
    float scale;
} gf_fit;

gf_fit gf_model_find_fit(const gf_model *model);

/* A part that has joint matrices keeps its vertices, and those take the fit. */
void gf_model_fit(gf_model *model, gf_fit fit);

/* Moves the parts of `fresh` to the end of `model`, and leaves it empty. */
void gf_model_append(gf_model *model, gf_model *fresh);

/* The same, but they replace its last parts, as their next revisions. */
void gf_model_renew(gf_model *model, gf_model *fresh);

size_t gf_model_vertex_count(const gf_model *model);
void gf_model_clear(gf_model *model);

#endif
