/* draw.h: reads the draws of a pass, with materials and groups expanded. */
#ifndef GF_SCENE_PASSES_DRAW_H
#define GF_SCENE_PASSES_DRAW_H

#include "scene/reader/reader.h"

/* Appends one draw or a list of them to `pass`. */
bool gf_draws_read(gf_reader *reader, gf_term draws, gf_pass *pass);

/* The material of a draw with these keys and no shader of its own; or NULL. */
const char *gf_draw_default_material(const gf_node *draw);

/* For a CUSTOM field of the type gf_sources. */
bool gf_draw_read_shader(gf_reader *reader, const gf_node *node, void *field);
#define GF_SHADER_TYPE_DOC "file, `{ code: TEXT }`, or a list of them"

/* The macros of one stage. A shader that is named for several has one more,
 * which says which it is: VERTEX, GEOMETRY or FRAGMENT. */
gf_defines gf_draw_defines(gf_arena *arena, const gf_draw *draw,
                           gf_stage stage);

/* Returns the value that a draw gives a uniform, or NULL. */
gf_uniform *gf_draw_uniform(const gf_draw *draw, const char *name);

/* Returns the image that a draw gives its material as `image`, or NULL. */
gf_image_ref *gf_draw_material_image(const gf_draw *draw);

#endif
