/* variant_run.h: one variant of a scene under test, loaded and ready to draw.
 */
#ifndef GF_HARNESS_RUN_VARIANT_RUN_H
#define GF_HARNESS_RUN_VARIANT_RUN_H

#include "compare/compare.h"
#include "harness/run/scene_test.h"
#include "render/renderer.h"

typedef struct {
    /* Set these, and leave the rest zero. */
    const gf_trial *trial;
    const char *variant; /* NULL for the scene as it is written */
    gf_nudge nudge;
    gf_diags *diags;

    gf_inputs inputs; /* its arena lasts as long as the take */
    gf_scene *scene;
    gf_renderer *renderer;
    bool drawn;
    int frame; /* the last that was drawn */
} gf_take;

/* Close the take whatever the result. */
bool gf_take_open(gf_take *take);
void gf_take_close(gf_take *take);

/* Does nothing if this frame was the last to be drawn. */
bool gf_take_draw(gf_take *take, int frame);

/* Finds a pass by name; NULL stands for the last. */
bool gf_take_find_pass(const gf_take *take, const char *name, gf_span origin,
                       size_t *pass);

/* Reads a pass of the frame last drawn. The caller clears `image` either way.
 */
bool gf_take_read(gf_take *take, size_t pass, gf_pixel_format format,
                  gf_image *image);

/* Reads a pass as its golden shows it. An inner pass's alpha is often data, and
 * a comparison would skip the colour wherever it is zero, so its picture is
 * opaque and twice as high: the colour above, and the alpha in grey below. */
bool gf_take_picture(gf_take *take, size_t pass, gf_image *image);

/* How pictures of a pass are compared, by the scene and the options. */
gf_compare_desc gf_take_compare_desc(gf_take *take, size_t pass);

/* Adds a check of the frame last drawn to the result. It has passed until it is
 * marked otherwise, and lasts until the next is added. */
gf_check *gf_take_add_check(const gf_take *take, gf_check_kind kind,
                            size_t pass);

#endif
