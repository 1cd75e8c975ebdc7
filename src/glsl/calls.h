/* calls.h: writes a fragment shader that calls functions of another shader.
 *
 * Each call has a row of pixels, and each scalar of its results a pixel of that
 * row. The scalar is the sum of red, green and blue, which keeps integers exact
 * in floats. Alpha is 1 if the call returned.
 * Calls that differ only in their numbers share their code and read those from
 * a table, so the driver inlines a function once, and cannot work it out while
 * it compiles. */
#ifndef GF_GLSL_CALLS_H
#define GF_GLSL_CALLS_H

#include "base/units.h"
#include "glsl/glsl.h"

typedef struct {
    const char *selector; /* from the result, as in ".normal[2]"; or "" */
    gf_glsl_base base;
} gf_glsl_scalar;

/* Something to look at after a call. */
typedef struct {
    /* Any expression; or, if `returned`, a selector of the call's value. */
    const char *expression;
    bool returned;
    gf_span span;
    /* Filled in. */
    const char *type_name;
    GF_LIST(gf_glsl_scalar) scalars;
} gf_glsl_result;

typedef struct {
    const char *text;
    const char *setup; /* statements to run first */
    gf_span span, setup_span;
    gf_glsl_result *results;
    size_t result_count;
    int row; /* filled in; from the bottom */
} gf_glsl_call;

/* Returns the part to add to those of `library`, and the size to draw it at; or
 * NULL with errors. There is at least one call, and at most GF_MAX_SIDE. */
const gf_source *gf_glsl_write_calls(gf_inputs *inputs,
                                     const gf_glsl_desc *library,
                                     gf_glsl_call *calls, size_t count,
                                     gf_size *size, gf_diags *diags);

#endif
