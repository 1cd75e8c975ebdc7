/* compound.h: a renderer that has other renderers do its drawing: one for each
 * shot of a film, or one for a tile of a very large frame. A kind of compound
 * is a struct that starts with a gf_compound. Each method does what the
 * function of that name does in renderer.h or data_view.h. */
#ifndef GF_RENDER_COMPOUND_H
#define GF_RENDER_COMPOUND_H

#include "render/renderer.h"
#include "scene/passes/attachment.h"

typedef struct gf_compound gf_compound;

struct gf_compound {
    void (*destroy)(gf_compound *compound);
    bool (*dry_run)(gf_compound *compound, gf_diags *diags);
    bool (*draw)(gf_compound *compound, gf_moment moment, gf_diags *diags);
    bool (*shows)(const gf_compound *compound, size_t pass); /* optional */
    /* `top` is the row of the pass at which the image starts. */
    bool (*read)(gf_compound *compound, size_t pass, int top, gf_image *image,
                 gf_diags *diags);
    bool (*read_data)(gf_compound *compound, gf_attachment attachment, int face,
                      gf_image *values, gf_diags *diags);
    bool (*find_bad_pixel)(gf_compound *compound, gf_bad_pixel *pixel,
                           gf_diags *diags);
    bool (*trace)(gf_compound *compound, size_t pass, int x, int y,
                  gf_trace *trace, gf_diags *diags);
    gf_coverage_points (*coverage)(gf_compound *compound);
    gf_render_profile (*profile)(gf_compound *compound);
    const gf_fault *fault;
};

/* Leaves `*compound` NULL for a scene that one renderer can draw. */
bool gf_compound_create(gf_gl *gl, const gf_scene *scene,
                        const gf_renderer_desc *desc, gf_compound **compound,
                        gf_diags *diags);

/* NULL unless the renderer is one. */
gf_compound *gf_renderer_compound(const gf_renderer *renderer);

/* Tells whether a pass was drawn in the last frame; in a film, those of the
 * other shots are not, and cannot be read. */
bool gf_renderer_shows(const gf_renderer *renderer, size_t pass);

/* As gf_renderer_read(), for the rows from `top` on. Only a pass that is drawn
 * in tiles can be read in part: see gf_tiles_band_rows(). */
bool gf_renderer_read_band(gf_renderer *renderer, size_t pass, int top,
                           gf_image *image, gf_diags *diags);

#endif
