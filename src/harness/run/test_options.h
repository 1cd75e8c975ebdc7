/* test_options.h: what a run of the tests is asked to do. */
#ifndef GF_HARNESS_RUN_TEST_OPTIONS_H
#define GF_HARNESS_RUN_TEST_OPTIONS_H

#include "base/shard.h"
#include "gl/device.h"
#include "load/load.h"

typedef struct {
    gf_strings paths; /* none stands for scenes/ */
    gf_strings only;  /* patterns of names; none selects all */
    gf_shard shard;
    gf_load_options load;
    gf_device device;
    int jobs;
    double timeout_seconds;

    const char *results;       /* a folder */
    const char *goldens;       /* NULL for each project's own */
    const char *renderer_name; /* NULL for the renderer's family */
    bool has_metric;           /* `metric` replaces that of each scene */
    gf_metric metric;
    double threshold; /* negative leaves that of each scene */

    const char *coverage; /* the lcov file, or NULL */
    bool update, own_goldens, prune, audit;
} gf_test_options;

#endif
