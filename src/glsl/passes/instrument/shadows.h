/* shadows.h: the shadows of variables and expressions, as the library describes
 * them. A shadow has the shape of its value, in floats. NULL stands for one
 * that is known to be zero. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_SHADOWS_H
#define GF_GLSL_PASSES_INSTRUMENT_SHADOWS_H

#include "glsl/passes/instrument/facts.h"

/* The shadow of a variable, or of what a function returns. With no recursion,
 * even a parameter's can be global. */
typedef struct {
    gf_symbol *variable;
    unsigned unset;  /* the origin that it starts with, or zero */
    bool packed;     /* see gf_pack_shadow(); it is as local as its owner */
    gf_ast *decided; /* of a self-contained function: of its wrong decisions */
} gf_shadow;

typedef struct {
    const gf_symbol *record;
    const gf_type *type;
} gf_shadow_struct;

typedef struct {
    gf_pass_context *context;
    gf_unit *unit;
    const gf_facts *facts;
    bool explains;
    bool escapes;    /* gf_shadow_escape() has been given a shadow */
    bool trusts_nan; /* not to be optimised out of the plain shader */
    gf_shadow *by_symbol;
    size_t symbol_count;
    GF_LIST(gf_shadow_struct) structs;
    const gf_symbol *function; /* that is being visited */
    gf_ast *globals;           /* the declarations that shadows need */
    gf_ast *into; /* the BLOCK or SEQUENCE that takes new statements */
} gf_shadows;

/* shadows.c */

/* Returns NULL if the symbol can never be wrong. */
const gf_shadow *gf_shadow_find(gf_shadows *s, const gf_symbol *symbol);

const gf_type *gf_shadow_type(gf_shadows *s, const gf_type *type);
gf_ast *gf_shadow_declare(gf_shadows *s, const char *name, const gf_type *type,
                          gf_qualifiers qualifiers, const gf_token *at);

/* Makes an expression cheap to repeat, and returns a copy. NULL is accepted. */
gf_ast *gf_shadow_keep(gf_shadows *s, gf_ast **node);

/* Gives a scalar shadow, or none, the shape of a type. */
gf_ast *gf_shadow_spread(gf_shadows *s, gf_ast *shadow, const gf_type *type,
                         const gf_token *at);

/* Returns a scalar that is an origin if any component is. */
gf_ast *gf_shadow_reduce(gf_shadows *s, gf_ast *shadow);

/* They have one shape, or either is a scalar. */
gf_ast *gf_shadow_merge(gf_shadows *s, gf_ast *a, gf_ast *b);

/* Returns the origin of the last site that was added. */
gf_ast *gf_shadow_origin(gf_shadows *s, const gf_token *at, bool only_if_nan);

/* propagate.c */

/* Returns the shadow of an expression without side effects, which may be
 * changed to use values that are saved first. */
gf_ast *gf_shadow_of(gf_shadows *s, gf_ast **node);

/* The same for part of a variable, without counting it as a use. */
gf_ast *gf_shadow_peek(gf_shadows *s, gf_ast *place);

void gf_shadow_store(gf_shadows *s, gf_ast *place, gf_ast *shadow);

/* Notes that a scalar shadow has decided where the shader goes or stores. */
void gf_shadow_decide(gf_shadows *s, gf_ast *shadow);

/* Notes that a value with this scalar shadow has left the shader. */
void gf_shadow_escape(gf_shadows *s, gf_ast *shadow);

/* For the report, records which rows of a shadow have the origin `unset`. */
void gf_shadow_capture_unset(gf_shadows *s, const gf_ast *shadow,
                             unsigned unset);

#endif
