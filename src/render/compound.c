#include "render/compound.h"

#include "render/film.h"
#include "render/tiles.h"

bool gf_compound_create(gf_gl *gl, const gf_scene *scene,
                        const gf_renderer_desc *desc, gf_compound **compound,
                        gf_diags *diags)
{
    const gf_pass *last = &scene->passes.items[scene->passes.count - 1];
    *compound = NULL;
    if (scene->shots.count)
        *compound = gf_film_create(gl, scene, desc, diags);
    else if (!last->tile && gf_tiles_are_needed(gl, desc, last->size))
        *compound = gf_tiles_create(gl, scene, desc, diags);
    else
        return true;
    return *compound != NULL;
}

bool gf_renderer_shows(const gf_renderer *renderer, size_t pass)
{
    const gf_compound *compound = gf_renderer_compound(renderer);
    return !compound || !compound->shows || compound->shows(compound, pass);
}

bool gf_renderer_read_band(gf_renderer *renderer, size_t pass, int top,
                           gf_image *image, gf_diags *diags)
{
    gf_compound *compound = gf_renderer_compound(renderer);
    return compound ? compound->read(compound, pass, top, image, diags)
                    : gf_renderer_read(renderer, pass, image, diags);
}
