/* call_batch.h: the calls of a test that one shader makes, ready to draw. */
#ifndef GF_HARNESS_RUN_CALL_BATCH_H
#define GF_HARNESS_RUN_CALL_BATCH_H

#include "glsl/calls.h"
#include "load/load.h"
#include "render/renderer.h"

typedef struct {
    GF_LIST(const gf_test_call *) calls;

    /* While it is open. */
    gf_inputs inputs;
    gf_scene *scene; /* the test's, with one pass in place of its own */
    gf_renderer *renderer;
    const gf_source *entry; /* the code that makes the calls */
    gf_glsl_call *compiled; /* for each call: its returns, then its outputs */
} gf_call_batch;

typedef GF_LIST(gf_call_batch) gf_call_batches;

/* They live in the scene's arena. */
gf_call_batches gf_call_batches_make(const gf_scene *scene);

typedef struct {
    gf_gl *gl;
    const char *path; /* of the scene */
    gf_load_options load;
    gf_renderer_desc renderer;
} gf_call_batch_desc;

/* Compiles, and checks that each expected value fits its type. Close it
 * whatever the result. */
bool gf_call_batch_open(gf_call_batch *batch, const gf_call_batch_desc *desc,
                        gf_diags *diags);

/* Draws the source with all of its functions and no call, for them to be
 * counted in coverage. Fails, in silence, for one that needs a host. */
bool gf_call_batch_open_whole(gf_call_batch *batch,
                              const gf_call_batch_desc *desc);

void gf_call_batch_close(gf_call_batch *batch);

/* The expectation that goes with one of the compiled results. */
const gf_expectation *gf_call_expectation(const gf_test_call *call,
                                          size_t index);

#endif
