#include "render/compound.h"

bool gf_compound_create(gf_gl *gl, const gf_scene *scene,
                        const gf_renderer_desc *desc, gf_compound **compound,
                        gf_diags *diags)
{
    (void)gl, (void)scene, (void)desc, (void)diags;
    *compound = NULL;
    return true;
}
