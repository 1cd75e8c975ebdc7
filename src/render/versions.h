/* versions.h: holds a shader that states a version of ES, or `core`, to that
 * version. The driver compiles the author's own code, and links nothing. */
#ifndef GF_RENDER_VERSIONS_H
#define GF_RENDER_VERSIONS_H

#include "base/workers.h"
#include "gl/device.h"
#include "scene/scene.h"

typedef struct {
    gf_gl *gl;
    gf_worker *worker; /* optional */
    bool only_warn;
} gf_versions_desc;

/* Call it after the shaders have been compiled for drawing: a mistake that
 * is in `diags` is not reported again. */
bool gf_versions_check(const gf_versions_desc *desc, const gf_scene *scene,
                       gf_diags *diags);

#endif
