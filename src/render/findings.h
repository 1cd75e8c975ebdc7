/* findings.h: what instrumented copies of a scene's shaders can tell. It all
 * lasts as long as the renderer, and the spans as long as the scene's inputs.
 */
#ifndef GF_RENDER_FINDINGS_H
#define GF_RENDER_FINDINGS_H

#include "glsl/glsl.h"

#include <stdint.h>

/* Zero is none, and costs nothing. */
typedef struct {
    bool undefined; /* look for undefined behaviour */
    bool allow_nan; /* but not for NaN, or built-ins outside their domains */
    bool coverage;
} gf_render_checks;

/* One run of a shader other than a fragment shader: gl_GlobalInvocationID, or
 * gl_VertexID and gl_InstanceID, or gl_PrimitiveIDIn; then zeros. */
typedef struct {
    uint32_t id[3];
} gf_invocation_place;

/* Undefined behaviour that has had an effect on a pass. */
typedef struct {
    gf_span span;        /* where it arose */
    const char *message; /* with the expression and its values */
    gf_span declaration; /* of a variable that was unset; else nowhere */
    gf_stage stage;
    size_t pass;
    int frame;
    bool at_pixel; /* else at an invocation of its stage */
    int x, y;      /* from the top left */
    gf_invocation_place invocation;
} gf_fault;

/* A statement, or one way out of a decision. */
typedef struct {
    gf_span span;
    int branch; /* -1 for a statement; else from 0, and a decision's points are
                   next to each other in that order */
    size_t draws; /* how many passes of how many frames ran it */
} gf_coverage_point;

typedef GF_LIST(gf_coverage_point) gf_coverage_points;

typedef enum {
    GF_TRACE_ASSIGNMENT,
    GF_TRACE_ITERATION, /* number `count` of a loop starts, from 1 */
    GF_TRACE_FOLDED,    /* `count` iterations are left out */
} gf_trace_kind;

typedef struct {
    gf_trace_kind kind;
    gf_span span;
    int depth; /* the loops around it; an iteration's own does not count */
    size_t count;
    const char *target; /* "hit.normal.xy" */
    const char *type;   /* "vec2" */
    const char *value;  /* "(0.5, 1)", with the digits that a float needs */
    const double *components;
    size_t component_count;
} gf_trace_step;

/* What one run of a draw's shader did. */
typedef struct {
    size_t draw; /* among those of the pass */
    gf_stage stage;
    GF_LIST(gf_trace_step) steps;
    bool truncated; /* there was no room for the rest */
} gf_fragment_trace;

typedef GF_LIST(gf_fragment_trace) gf_trace;

#endif
