/* scene_test.h: what the parts of one scene's test share, in a worker. */
#ifndef GF_HARNESS_RUN_SCENE_TEST_H
#define GF_HARNESS_RUN_SCENE_TEST_H

#include "base/workers.h"
#include "harness/results/results.h"
#include "harness/run/test_options.h"
#include "output/write_guard.h"

typedef struct {
    const gf_test_options *options;
    gf_gl *gl;
    gf_worker *worker;
    int threads;
    gf_write_guard *guard; /* complete, if goldens are to be updated */
    /* Optional; told of the files that the scene reads, before it is drawn. */
    void (*has_read)(gf_worker *worker, const gf_inputs *inputs);

    gf_arena *arena;         /* for what is added to `result` */
    gf_scene_result *result; /* arrives with its name, path and goldens */
} gf_scene_test;

#endif
