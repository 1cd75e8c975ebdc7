/* instrument.h: asks gf_glsl_emit() for a program that reports on itself, in a
 * storage block. shaders/compiler/instrument.glsl declares the blocks. */
#ifndef GF_GLSL_INSTRUMENT_H
#define GF_GLSL_INSTRUMENT_H

#include "glsl/glsl.h"

#include <stdint.h>

typedef enum {
    GF_INSTRUMENT_DETECT,  /* tells whether there may be a fault, cheaply */
    GF_INSTRUMENT_EXPLAIN, /* tells where it is, its origin and its values */
    /* The same, and finds the origin of a NaN that comes of an infinity. Nearly
     * every operation is a site then, so it is slow to compile. */
    GF_INSTRUMENT_EXPLAIN_NAN,
    GF_INSTRUMENT_COVERAGE,
    GF_INSTRUMENT_TRACE,
    GF_INSTRUMENT_COUNT,
} gf_instrument_mode;

typedef enum {
    GF_SITE_FAULT,     /* a value may go wrong here */
    GF_SITE_UNSET,     /* its operand has a 1 in each row that is */
    GF_SITE_OUTPUT,    /* it may be a NaN of unknown origin */
    GF_SITE_INPUT,     /* a wrong value may come from the stage before */
    GF_SITE_STATEMENT, /* these two are for coverage */
    GF_SITE_BRANCH,
    GF_SITE_ASSIGNMENT, /* the rest are for a trace */
    GF_SITE_LOOP_START,
    GF_SITE_ITERATION,
    GF_SITE_LOOP_END,
} gf_site_kind;

/* A scalar or a vector whose value a site can record. */
typedef struct {
    const char *text; /* as in the source; NULL if it is not worth showing */
    const char *type_name;
    gf_glsl_base base;
    int rows;
} gf_site_operand;

enum { GF_SITE_OPERANDS = 3, GF_MAX_PASSED = 32 };

/* A place in a shader that a report can name by its index. */
typedef struct {
    gf_site_kind kind;
    gf_stage stage;
    gf_span span;
    const char *problem; /* of a fault: "sqrt(x) has a negative argument" */
    gf_span declaration; /* of an unset variable that is used here */
    gf_site_operand operands[GF_SITE_OPERANDS];
    /* The branch of a decision; an input's place in `passed`; or the bit that
     * coverage sets. */
    int branch;
    size_t slot;
} gf_site;

/* What an unknown input is taken to stay within. A larger one could hide only a
 * NaN that comes of an overflow, in a shader with nothing else to check. */
#define GF_LARGEST_INPUT 0x1p24

/* Bounds on each row of all the columns and elements of a uniform. */
typedef struct {
    const char *name;
    double low[4], high[4];
} gf_uniform_range;

/* The elements of a fragment output that have a target. */
typedef struct {
    const char *name;
    int count;
} gf_stored_output;

/* An output of the stage before the fragment stage, as that will know it. */
typedef struct {
    const char *block; /* or NULL */
    const char *name;
    int location; /* or -1 */
} gf_varying;

struct gf_instrumentation {
    gf_instrument_mode mode;
    gf_arena *arena;      /* for the results */
    bool standard_vertex; /* so that stage is left alone */
    bool allow_nan;
    bool traces_vertices; /* and primitives, in place of fragments */
    GF_LIST(gf_uniform_range) ranges; /* of the uniforms that have known ones */
    GF_LIST(gf_stored_output) stored;

    /* The results; start them at zero. */
    GF_LIST(gf_site) sites;
    size_t slot_count; /* of coverage */
    bool needed;       /* else the program could never report anything */
    /* Else each fault that it can find puts a NaN in a colour of the plain
     * program too, and a picture without one needs no second look. */
    bool hides_faults;
    unsigned spared_channels; /* a bit for each that such a NaN may not be in */
    /* The varyings that may be wrong. */
    GF_LIST(gf_varying) passed;
};

#define GF_FAULT_BLOCK "gf_fault_block"
#define GF_NO_PLACE UINT32_MAX

/* A place is an invocation's index, or a pixel's row from the top times 65,536
 * plus its column. An origin is for gf_origin_site(). */
typedef struct {
    uint32_t found; /* all that GF_INSTRUMENT_DETECT sets */
    /* The lowest places with a fault: of any stage but the fragment stage, and
     * of a pixel where it is not only in a colour. Start them at GF_NO_PLACE.
     */
    uint32_t first_invocation, first_decision;
    /* The caller sets these. Wrong colours are replaced with `poison`. */
    int32_t top_row; /* in gl_FragCoord */
    uint32_t watched_pixel, watched_invocation;
    float watched_origin, poison;
    float origin; /* of a fault at the watched place, or zero */
    uint32_t captured;
    uint32_t id[3]; /* of the watched invocation; see gf_invocation_id() */
    float operands[GF_SITE_OPERANDS][4]; /* at the watched origin */
    float passed[GF_MAX_PASSED];         /* an origin for each */
} gf_fault_report;

const gf_site *gf_origin_site(const gf_instrumentation *instrumentation,
                              float origin);

/* It holds a bit for each slot. */
#define GF_COVERAGE_BLOCK "gf_coverage_block"

#define GF_TRACE_BLOCK "gf_trace_block"

typedef struct {
    int32_t top_row;
    uint32_t id[3]; /* a pixel's, from the top left, or an invocation's */
    uint32_t capacity;
    uint32_t invocation_count, event_count; /* the second may pass `capacity` */
} gf_trace_header;

/* These follow the header. */
typedef struct {
    uint32_t invocation, site;
    uint32_t bits[4]; /* a double is rounded to a float */
} gf_trace_event;

#endif
