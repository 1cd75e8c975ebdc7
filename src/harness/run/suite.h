/* suite.h: chooses the scenes of a run, and tests them in workers. */
#ifndef GF_HARNESS_RUN_SUITE_H
#define GF_HARNESS_RUN_SUITE_H

#include "harness/results/results.h"
#include "harness/run/discover.h"
#include "harness/run/test_options.h"
#include "output/input_scan.h"

typedef struct {
    const gf_test_options *options;
    void *context;
    /* Called for each scene that has been tested, in the order of the scenes.
     */
    void (*tested)(void *context, const gf_scene_result *scene);
    /* Optional; told of each file that a scene reads, perhaps more than once.
     */
    void (*has_read)(void *context, const char *path);

    /* Filled by gf_suite_select(), in the arena of `results`. */
    gf_strings paths;     /* the options' own, or what they stand for */
    gf_scene_files found; /* in them, whether selected or not */
    gf_results results;
    gf_write_guard
        guard; /* of the goldens, and the inputs of all found scenes */
    gf_input_scan scan;
} gf_suite;

/* Lists the selected scenes of this shard in the results, yet untested. Returns
 * false, with an error among the results, if there is nothing to test. */
bool gf_suite_select(gf_suite *suite);

/* The results folder must have been claimed. Every scene ends with an outcome,
 * also if the run is interrupted. */
void gf_suite_run(gf_suite *suite);

void gf_suite_clear(gf_suite *suite);

/* The folder that holds the goldens of a project's scenes. */
const char *gf_suite_goldens(gf_suite *suite, const char *root);

#endif
