/* test_plan.h: what `goldframe test` checks in a scene. */
#ifndef GF_SCENE_TEST_PLAN_H
#define GF_SCENE_TEST_PLAN_H

#include "image/metric.h"
#include "scene/reader/schema.h"
#include "scene/test_call.h"

/* A claim about the colour of one pixel, or the mean colour of a region. */
typedef struct {
    gf_label label;
    double pixel[2];
    double region[4]; /* x, y, width, height; derived if `pixel` is given */
    gf_number color[4];
    bool single; /* one number was given, as for a depth */
    double tolerance;
    gf_table frames;  /* if none are given, every frame that has a golden */
    const char *pass; /* NULL for the picture */
} gf_probe;

typedef GF_LIST(gf_probe) gf_probes;

/* The loader applies `params` and `defines` when it is asked for the variant,
 * and `size` when it is asked for a test. */
typedef struct {
    gf_label label;
    const gf_node *params, *defines;
    gf_table frames;
    gf_probes probes;
} gf_variant;

typedef struct {
    gf_label label;
    gf_size size;
    gf_table frames;
    int depth; /* the bits of a channel in goldens: 8 or 16, and 0 stands for 8
                */
    gf_metric metric;
    double threshold; /* negative selects the metric's default */
    gf_pixel_limit allowed_pixels;
    bool flip, ignore_alpha;
    gf_table ignore; /* rows of x, y, width, height */
    gf_strings passes;
    gf_probes probes;
    GF_LIST(gf_variant) variants;
    GF_LIST(gf_test_call) calls;
    bool allow_nan, allow_undefined;
} gf_test_plan;

extern const gf_schema gf_test_plan_schema;

#endif
