/* material_features.h: what a draw's material needs only in some scenes. Each
 * feature is a macro and some uniforms, so other scenes do not pay for it. */
#ifndef GF_SCENE_OBJECTS_MATERIAL_FEATURES_H
#define GF_SCENE_OBJECTS_MATERIAL_FEATURES_H

#include "scene/reader/reader.h"

extern const gf_schema gf_point_light_schema;

/* Adds GF_GLTF, GF_GLTF_MAPS, GF_POINT_LIGHTS and GF_FLIPBOOK where they apply,
 * to a draw that has been read in `scope`. */
bool gf_material_features_add(gf_reader *reader, gf_scope *scope,
                              gf_draw *draw);

/* Tells whether a glTF model's alpha modes decide how the draw is blended. */
bool gf_draw_may_blend(const gf_reader *reader, const gf_draw *draw);

#endif
