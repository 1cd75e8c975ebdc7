/* film.h: draws a scene that has shots. Each has a renderer of its own, which
 * lasts only while the shot is visible. */
#ifndef GF_RENDER_FILM_H
#define GF_RENDER_FILM_H

#include "render/compound.h"

/* Reads and compiles every shot once, so that none fails for that halfway
 * through. Returns NULL with located errors on failure. */
gf_compound *gf_film_create(gf_gl *gl, const gf_scene *scene,
                            const gf_renderer_desc *desc, gf_diags *diags);

#endif
