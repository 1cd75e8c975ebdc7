/* helpers.h: functions of our own that rewritten expressions call. */
#ifndef GF_GLSL_HELPERS_H
#define GF_GLSL_HELPERS_H

#include "base/text.h"

typedef enum {
    GF_HELPER_NOW,       /* (x): x itself */
    GF_HELPER_HIDDEN,    /* (x): x, but no longer a constant */
    GF_HELPER_DIVISOR,   /* (x): the same, if it is zero */
    GF_HELPER_UNSIGNED,  /* (x): 0 for a negative float, else x */
    GF_HELPER_REMAINDER, /* (a, b): a % b, with the sign of b */
    GF_HELPER_REDUCE,    /* (a, b): a %= b, likewise */
    /* The rest stand in for built-in functions. */
    GF_HELPER_SMOOTHSTEP,
    GF_HELPER_POW,
    GF_HELPER_ODD_POW,
    GF_HELPER_ATAN,
    GF_HELPER_DOT,
    GF_HELPER_SIN,
    GF_HELPER_COS,
    GF_HELPER_TAN,
    GF_HELPER_DFDX,
    GF_HELPER_DFDY,
    GF_HELPER_FWIDTH,
    GF_HELPER_COUNT,
} gf_helper;

/* The ones that a stage calls. Zero is none. */
typedef struct {
    unsigned bits;
} gf_helpers;

/* Adds one to the set, and returns its name. */
const char *gf_helpers_need(gf_helpers *helpers, gf_helper helper);

/* Tells whether they bring in the qualifier `precise`. */
bool gf_helpers_are_precise(gf_helpers helpers);

/* Adds any #extension line that they need, and then their definitions. */
void gf_helpers_write(gf_helpers helpers, gf_text *text);

#endif
