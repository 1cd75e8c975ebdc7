/* tracking.h: which variables, expressions and branches the checks follow.
 * The analysis and the code that it leads to must agree on these. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_TRACKING_H
#define GF_GLSL_PASSES_INSTRUMENT_TRACKING_H

#include "glsl/passes/instrument/hazards.h"

bool gf_checks_nan(const gf_pass_context *context);

/* Tells whether a variable is the shader's own to write, and so may have a
 * shadow. */
bool gf_is_tracked(const gf_symbol *variable);

/* Tells whether an expression is followed. An element of gl_in has no size,
 * but it has a subscript. */
bool gf_is_followed(const gf_ast *node);

/* Tells whether a variable, which may be NULL, is memory or a built-in output
 * that has no shadow, so that storing a wrong value there is a fault. */
bool gf_is_memory(const gf_symbol *variable);

/* As `maybe_unset`, but also for an output in a block without an instance name.
 */
bool gf_starts_unset(const gf_symbol *symbol);

/* Tells whether it asks if a value is NaN, which is defined for any value. */
bool gf_tests_for_nan(const gf_ast *node);

/* Tells whether a function has no effect but on its result and its arguments.
 * A wrong decision in it then only makes those wrong. */
bool gf_is_self_contained(const gf_unit *unit, const gf_symbol *function);

enum { GF_MAX_DEPENDENTS = 48 };

typedef struct {
    const gf_ast *places[GF_MAX_DEPENDENTS];
    size_t count;
} gf_dependents;

/* If all that an IF does is to assign to a few places, lists them. A wrong
 * condition then only makes those wrong, and they may never be used. */
bool gf_find_dependents(const gf_ast *node, gf_dependents *dependents);

#endif
