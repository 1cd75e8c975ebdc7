/* scene_runner.h: runs the test of one scene. */
#ifndef GF_HARNESS_RUN_SCENE_RUNNER_H
#define GF_HARNESS_RUN_SCENE_RUNNER_H

#include "harness/run/scene_test.h"

/* Makes every check of every variant, keeps the pictures of those that fail,
 * and updates and audits as the options ask. Errors go to the result. */
void gf_scene_test_run(const gf_scene_test *test);

#endif
