/* collect_coverage.h: from what a renderer's shaders ran to the lines of files.
 */
#ifndef GF_HARNESS_RUN_COLLECT_COVERAGE_H
#define GF_HARNESS_RUN_COLLECT_COVERAGE_H

#include "harness/run/scene_test.h"
#include "render/renderer.h"

/* Adds to the scene's result, if the options ask for coverage. Generated code
 * is left out, and so is a built-in shader, unless the working folder has the
 * very same text at its path, as goldframe's own source tree does. */
void gf_collect_coverage(const gf_scene_test *test, gf_renderer *renderer);

#endif
