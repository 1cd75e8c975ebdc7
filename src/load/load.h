/* load.h: from a scene file or a shader to one flat, checked scene. */
#ifndef GF_LOAD_LOAD_H
#define GF_LOAD_LOAD_H

#include "load/options.h"
#include "scene/scene.h"

/* Returns the scene, or NULL with located errors. Either way `inputs` lists the
 * files that were read. Release with gf_scene_destroy(), and then
 * gf_inputs_clear(). Shaders are read but not compiled; images and models are
 * not read. `path` may be "builtin:NAME" for a scene that goldframe ships. */
gf_scene *gf_load(gf_inputs *inputs, const char *path,
                  const gf_load_options *options, gf_diags *diags);

#endif
