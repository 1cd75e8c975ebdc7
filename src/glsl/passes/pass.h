/* pass.h: what the passes share. Each takes an analysed, well-typed tree, and
 * leaves a well-typed one; passes.c has their order. */
#ifndef GF_GLSL_PASSES_PASS_H
#define GF_GLSL_PASSES_PASS_H

#include "glsl/ast/analysis.h"
#include "glsl/ast/build.h"
#include "glsl/ast/parse.h"

typedef struct {
    const char *name; /* the driver's */
    const gf_type *type;
} gf_flat_uniform;

/* Those that the fragment stage wants from the vertex stage. */
typedef struct {
    gf_arena *arena; /* which outlives both */
    GF_LIST(gf_flat_uniform) list;
} gf_flat_uniforms;

typedef struct {
    gf_unit *unit;
    const gf_glsl_emit_desc *desc;
    bool web;
    gf_defines defines;
    gf_flat_uniforms *flat_uniforms;
    gf_ast *temporaries;   /* declarations for the start of this function */
    gf_ast *globals;       /* and to go before it */
    bool guarded;          /* see gf_glsl_program */
    gf_glsl_screen screen; /* likewise */
    double probe_from;     /* likewise */
    bool rebuilt;          /* from its graph */
} gf_pass_context;

/* The value of an optimisation's define, or of a later GF_OPTIMISE; or NULL. */
const char *gf_option(gf_defines defines, const char *name);

/* Tells whether that value is 0. With no name, it is not. */
bool gf_option_is_off(gf_defines defines, const char *name);

/* Returns what is to stand in the node's place; for a statement, a BLOCK may.
 */
typedef gf_ast *gf_rewriter(gf_pass_context *context, gf_ast *node);

/* Rewrites each of the author's nodes in order, children first. */
void gf_pass_rewrite(gf_pass_context *context, gf_rewriter *rewriter);

void gf_pass_replace_uses(gf_ast *node, const gf_symbol *variable,
                          gf_symbol *replacement);

/* Returns a use of a new variable, which is declared at the end of `block`. */
gf_ast *gf_pass_variable(gf_pass_context *context, gf_ast *block,
                         const char *name, const gf_type *type,
                         const gf_token *at);

/* The same for one in `temporaries`, with the type and place of `model`. */
gf_ast *gf_pass_temporary(gf_pass_context *context, const gf_ast *model);

/* Appends "t = value" to a BLOCK or a SEQUENCE, and returns a use of t. */
gf_ast *gf_pass_save(gf_pass_context *context, gf_ast *value, gf_ast *into);

/* Saves the subscripts of an l-value, so that it can be used again. */
void gf_pass_save_subscripts(gf_pass_context *context, gf_ast *place,
                             gf_ast *into);

/* Appends an expression, and then the children of `after`. Returns its saved
 * value, or NULL if it has none. */
gf_ast *gf_pass_follow(gf_pass_context *context, gf_ast *node,
                       const gf_ast *after, gf_ast *into);

/* Appends a call whose arguments are all temporaries, with the copying in and
 * out; only the memory of an atomic function stays in place. Returns its
 * result, or NULL if it has none. */
gf_ast *gf_pass_spill_call(gf_pass_context *context, gf_ast *call,
                           gf_ast *into);

/* Gives a SEQUENCE its value, unless that is NULL, and returns it. */
gf_ast *gf_pass_end_sequence(gf_pass_context *context, gf_ast *sequence,
                             gf_ast *value);

/* Lowers a body whose operands are in order, but for the nodes that it `keeps`.
 * Assignments and calls become statements, and `?:`, `&&` and `||` branches. */
gf_ast *gf_pass_lower(gf_pass_context *context, gf_ast *body,
                      bool (*keeps)(const gf_ast *node));

/* define/: what a shader means, on every driver. */
void gf_define_entry(gf_pass_context *context);
void gf_define_tiles(gf_pass_context *context);
void gf_define_outputs(gf_pass_context *context);
void gf_define_arithmetic(gf_pass_context *context);
void gf_define_subscripts(gf_pass_context *context);
void gf_define_zeroes(gf_pass_context *context);
void gf_define_order(gf_pass_context *context);

/* instrument/: what `desc->instrumentation` asks for, if anything. The first
 * takes the tree before it is analysed, with the functions that cannot run. */
void gf_instrument_source(gf_pass_context *context);
void gf_instrument_entry(gf_pass_context *context);

/* optimise/: speed alone. */
void gf_optimise_uniforms(gf_pass_context *context);
void gf_optimise_tables(gf_pass_context *context);
void gf_optimise_sinking(gf_pass_context *context);
void gf_optimise_late_depth(gf_pass_context *context);
void gf_optimise_occlusion(gf_pass_context *context);
void gf_optimise_flat_uniforms(gf_pass_context *context);
void gf_optimise_conversions(gf_pass_context *context);
void gf_optimise_ssa(gf_pass_context *context);

/* driver/: what Mesa would get wrong. */
void gf_driver_float_loops(gf_pass_context *context);
void gf_driver_screen(gf_pass_context *context);
/* Returns the statement that stores a colour at a place in the footprint. */
gf_ast *gf_driver_store_pixel(gf_pass_context *context, gf_ast *color,
                              gf_ast *place);
void gf_driver_division(gf_pass_context *context);
void gf_driver_switches(gf_pass_context *context);
void gf_driver_loop_exits(gf_pass_context *context);
void gf_driver_nesting(gf_pass_context *context);
void gf_driver_loop_budget(gf_pass_context *context);
/* How often an invocation can safely run all of its loops. */
double gf_driver_runs_in_budget(const gf_unit *unit);
void gf_driver_precision(gf_pass_context *context);

#endif
