/* test_call.h: a call of a GLSL function, and what it must give. */
#ifndef GF_SCENE_TEST_CALL_H
#define GF_SCENE_TEST_CALL_H

#include "glsl/glsl.h"
#include "scene/reader/schema.h"

/* The numbers that a value must have, in the order of a constructor. */
typedef struct {
    /* A selector such as ".hits[1].normal"; among outputs, it follows a name.
     */
    const char *expression;
    gf_span span;
    const gf_number *numbers; /* constants */
    size_t count;
} gf_expectation;

typedef GF_LIST(gf_expectation) gf_expectations;

typedef struct {
    gf_label label;
    gf_sources source;
    const char *call, *setup;
    gf_expectations returns, outputs;
    double tolerance;
} gf_test_call;

extern const gf_schema gf_test_call_schema;

/* Tells whether two calls can be made by one shader. */
bool gf_test_calls_share(const gf_test_call *a, const gf_test_call *b);

/* Returns a list of one pass, which has the call's source and settings, and a
 * float target. Its size and main() are the caller's to give. */
const gf_node *gf_test_call_passes(gf_arena *arena, const gf_test_call *call);

#endif
