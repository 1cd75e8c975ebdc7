/* shaders.h: preprocesses the shaders of draws, each distinct one once. */
#ifndef GF_RENDER_SHADERS_H
#define GF_RENDER_SHADERS_H

#include "render/linkage.h"
#include "scene/scene.h"

typedef struct {
    gf_glsl_desc desc;
    const gf_glsl *shader; /* NULL if it failed */
} gf_loaded_shader;

/* Start with `scene` and `arena` set. */
typedef struct {
    const gf_scene *scene;
    gf_arena *arena;
    GF_LIST(gf_loaded_shader) loaded;
    /* The last standard vertex shader for a mesh with no `attributes`. */
    const gf_glsl *plain_vertex, *plain_next;
} gf_shaders;

/* For two shaders of one scene. */
bool gf_shaders_are_equal(const gf_glsl_desc *a, const gf_glsl_desc *b);

/* Equal shaders come back as equal pointers. One that fails adds its errors
 * the first time only. */
bool gf_shaders_load(gf_shaders *shaders, const gf_draw *draw,
                     gf_stages *stages, gf_diags *diags);

#endif
