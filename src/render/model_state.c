#include "render/model_state.h"

#include "world/meshes/geometry.h"
#include "world/models/material.h"

static bool mirrors(const gf_drawable *drawable)
{
    return glms_vec3_dot(gf_vec3_load(drawable->model[0]),
                         glms_vec3_cross(gf_vec3_load(drawable->model[1]),
                                         gf_vec3_load(drawable->model[2]))) < 0;
}

bool gf_model_state_apply(const gf_draw *draw, const gf_drawable *drawable,
                          const gf_geometry *part, gf_gl_raster *raster)
{
    const gf_material *material = part->material;
    if (!material || !material->gltf)
        return false;
    if (material->factors[GF_FACTOR_DOUBLE_SIDED][0] == 0 &&
        !gf_label_has(&draw->label, "cull"))
        raster->cull = mirrors(drawable) ? GF_CULL_FRONT : GF_CULL_BACK;
    if (gf_material_blends(part) && !gf_label_has(&draw->label, "blend")) {
        raster->blend = GF_BLEND_ALPHA;
        raster->depth_write &= gf_label_has(&draw->label, "depth_write");
    }
    return true;
}
