/* loading.h: loads scenes in the test's own process. */
#ifndef GF_TESTS_LOADING_H
#define GF_TESTS_LOADING_H

#include "load/load.h"
#include "support/test.h"

/* Writes `yaml` to scene.yaml, beside a shader a.frag, and loads it. The scene
 * lasts until the next load. `options` may be NULL. */
const gf_scene *test_load(const char *yaml, const gf_load_options *options);

/* The same for a scene that must fail; returns the first error. */
const gf_diag *test_load_error(const char *yaml,
                               const gf_load_options *options);

/* Finds a uniform of a pass's first draw. */
const gf_uniform *test_uniform(const gf_scene *scene, size_t pass,
                               const char *name);

double test_number_at(const gf_number *number, double seconds);

#endif
