/* audit.h: finds the parameters that a scene's goldens do not protect. */
#ifndef GF_HARNESS_RUN_AUDIT_H
#define GF_HARNESS_RUN_AUDIT_H

#include "harness/run/scene_test.h"

/* A parameter, with the changes to try on it, the smallest first. */
typedef struct {
    const char *name;
    GF_LIST(gf_perturbation) perturbations;
} gf_audit_param;

typedef GF_LIST(gf_audit_param) gf_audit_params;

/* Lists the parameters that are numbers or truth values. */
void gf_audit_prepare(gf_arena *arena, const gf_scene *scene,
                      gf_audit_params *audited);

/* Repeats the comparisons of a scene that has passed, with each change in turn.
 * Adds to its result the parameters for which all of them still pass. */
void gf_audit_run(const gf_scene_test *test, const gf_audit_params *audited);

#endif
