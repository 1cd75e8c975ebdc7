/* test_plan.h: what `goldframe test` checks in a scene. */
#ifndef GF_SCENE_TEST_PLAN_H
#define GF_SCENE_TEST_PLAN_H

#include "scene/schema.h"

/* The loader applies `params` and `defines` when it is asked for the variant,
 * and `size` when it is asked for a test. */
typedef struct {
    gf_label label;
    const gf_node *params, *defines;
} gf_variant;

typedef struct {
    gf_label label;
    gf_size size;
    gf_table frames;
    GF_LIST(gf_variant) variants;
} gf_test_plan;

extern const gf_schema gf_test_plan_schema;

#endif
