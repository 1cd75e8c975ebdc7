/* variant_run.h: one variant of a scene under test, loaded and ready to draw.
 */
#ifndef GF_HARNESS_RUN_VARIANT_RUN_H
#define GF_HARNESS_RUN_VARIANT_RUN_H

#include "compare/compare.h"
#include "harness/run/scene_test.h"
#include "render/renderer.h"
#include "scene/passes/attachment.h"

typedef struct {
    /* Set these, and leave the rest zero. */
    const gf_scene_test *test;
    const char *variant; /* NULL for the scene as it is written */
    gf_perturbation perturbation;
    gf_diags *diags;

    gf_inputs inputs; /* its arena lasts as long as the run */
    gf_scene *scene;
    gf_renderer *renderer;
    bool drawn;
    int frame; /* the last that was drawn */
} gf_variant_run;

/* Close the run whatever the result. */
bool gf_variant_run_open(gf_variant_run *run);
void gf_variant_run_close(gf_variant_run *run);

/* How the shaders of the run's scene are compiled, once it is loaded. */
gf_renderer_desc gf_variant_run_renderer_desc(const gf_variant_run *run);

/* Does nothing if this frame was the last to be drawn. */
bool gf_variant_run_draw(gf_variant_run *run, int frame);

/* Finds a pass or a part by name; NULL stands for the last pass. */
bool gf_variant_run_find(const gf_variant_run *run, const char *name,
                         gf_span origin, gf_attachment *shown);

/* Reads the frame last drawn as floats. The caller clears `image` either way.
 */
bool gf_variant_run_values(gf_variant_run *run, gf_attachment shown,
                           gf_image *image);

/* Reads it as its golden shows it. An inner pass's alpha is often data, and a
 * comparison would skip the colour wherever it is zero, so its picture is
 * opaque and twice as high: the colour above, and the alpha in grey below. A
 * part whose range is not 0 to 1 has that written at the foot, so that it is
 * compared too. */
bool gf_variant_run_picture(gf_variant_run *run, gf_attachment shown,
                            gf_image *image);

/* How pictures of a pass are compared, by the scene and the options. */
gf_compare_desc gf_variant_run_compare_desc(gf_variant_run *run,
                                            gf_attachment shown);

/* Adds a check of the frame last drawn to the result. It has passed until it is
 * marked otherwise, and lasts until the next is added. */
gf_check *gf_variant_run_add_check(const gf_variant_run *run,
                                   gf_check_kind kind, gf_attachment shown);

/* Gives a check its place in a file. */
void gf_check_blame(gf_arena *arena, gf_check *check, gf_span span);

#endif
