/* ssa_builder.h: builds the graph by running the tree on symbolic values. */
#ifndef GF_GLSL_PASSES_OPTIMISE_SSA_BUILDER_H
#define GF_GLSL_PASSES_OPTIMISE_SSA_BUILDER_H

#include "glsl/passes/optimise/ssa.h"

#include <setjmp.h>

/* What holds at a point in the code. Each scalar of a variable has a slot on a
 * stack, from its symbol's `offset`; a sampler has one. */
typedef struct {
    gf_ssa *path; /* whether the point is reached; NULL if it never is */
    gf_ssa **slots;
    size_t count;
} gf_ssa_state;

/* Where jumps go. A label is the merged state of those so far. */
typedef struct {
    gf_ssa_state *at_break, *at_continue, *at_return;
    gf_ssa_state *at_exit; /* of this function's innermost rolled loop */
    size_t returned;       /* the slot of a flag; the result's follow it */
} gf_ssa_jumps;

typedef struct {
    gf_ssa_graph *graph;
    bool mipmaps;
    jmp_buf *refusal; /* nothing needs to be released on the way there */
    gf_ssa_state state;
    /* Paths start afresh in each call, or no result would be invariant. This is
     * the rest of the way from the start of the iteration. */
    gf_ssa *outer_path;
    size_t last_converged; /* the number of values when all pixels last met */
    gf_ssa_jumps jumps;
    const gf_symbol *output; /* it has the first four slots */
    size_t steps, loops, dynamic_subscripts;
    int depth;
} gf_ssa_builder;

/* ssa_statement.c */
_Noreturn void gf_ssa_refuse(const gf_ssa_builder *b);

/* Counts work against a budget. */
void gf_ssa_spend(gf_ssa_builder *b, size_t steps);

size_t gf_ssa_slot_count(const gf_ssa_builder *b, const gf_type *type);

/* Returns the first of some new slots; with no `values` they are undefined. */
size_t gf_ssa_push(gf_ssa_builder *b, const gf_type *type,
                   gf_ssa *const *values);

/* Runs the body of a function whose parameters have slots. */
gf_ssa **gf_ssa_run_function(gf_ssa_builder *b, const gf_ast *function);

/* Calls `side` with 0 and with 1, for the pixels in which the condition holds
 * and fails, unless there can be none. */
typedef void gf_ssa_side(gf_ssa_builder *b, const gf_ast *node, size_t side);
void gf_ssa_branch(gf_ssa_builder *b, gf_ssa *condition, const gf_ast *node,
                   gf_ssa_side *side);

/* ssa_expression.c. Returns a value for each slot of the node's type. */
gf_ssa **gf_ssa_evaluate(gf_ssa_builder *b, const gf_ast *node);

/* ssa_operation.c. The same for a node that has no effect on variables. */
gf_ssa **gf_ssa_operate(gf_ssa_builder *b, const gf_ast *node,
                        gf_ssa **const *operands);

/* Takes a PLACE or a CALL apart. */
gf_ssa **gf_ssa_unpack(gf_ssa_builder *b, gf_ssa *whole);

/* The PLACE of an element, or else of a member. */
gf_ssa *gf_ssa_part(gf_ssa_builder *b, gf_ssa *whole, gf_ssa *subscript,
                    gf_symbol *member);

static inline gf_ssa **gf_ssa_array(gf_ssa_builder *b, size_t count)
{
    gf_ssa_spend(b, 1 + count / 8);
    return GF_NEW_ARRAY(b->graph->unit->arena, gf_ssa *, count + 1);
}

#endif
