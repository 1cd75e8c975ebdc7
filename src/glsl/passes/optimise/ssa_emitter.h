/* ssa_emitter.h: writes a scheduled graph back as a tree. */
#ifndef GF_GLSL_PASSES_OPTIMISE_SSA_EMITTER_H
#define GF_GLSL_PASSES_OPTIMISE_SSA_EMITTER_H

#include "glsl/passes/optimise/ssa.h"

typedef struct {
    gf_unit *unit;
    const gf_token *at;
    int width, vectors; /* components of each, and how many there are */
    int vector;         /* that is being written */
    gf_ssa_footprint footprint;
    gf_pass_context *context;
    gf_ast *repeat; /* its number, if there are several */
    bool precise;
    /* False, though the compiler cannot know it, nor learn one from another. */
    gf_ast *never[GF_SSA_MAX_LOOP_DEPTH + 1];
} gf_ssa_emitter;

/* Runs a statement for each of `count` vectors, with `one` to write it. */
#define FOR_VECTORS(one, e, count)                                             \
    for (gf_ssa_emitter one[1] = {*(e)}; one->vector < (count); one->vector++)

/* ssa_emit.c. Adds the values of the root that are repeated, or the others. */
void gf_ssa_emit_part(const gf_ssa_emitter *e, const gf_ssa_region *root,
                      bool repeated, gf_ast *block);

/* For one pixel of the vector. */
gf_ast *gf_ssa_write_color(const gf_ssa_emitter *e, const gf_ssa_graph *graph,
                           int pixel);

/* Ends the body of a loop. */
void gf_ssa_leave_unless(const gf_ssa_emitter *e, gf_ast *body,
                         gf_ast *goes_on);

static inline gf_ast *again(const gf_ssa_emitter *e, const gf_ast *variable)
{
    return gf_build_variable(e->unit, e->at, variable->symbol);
}

static inline gf_ast *declare(const gf_ssa_emitter *e, gf_ast *block,
                              gf_ast *value)
{
    gf_symbol *variable = gf_symbol_create(e->unit, GF_SYMBOL_VARIABLE, "gf_v",
                                           value->type, e->at);
    variable->qualifiers.precise = e->precise;
    gf_ast_add(e->unit, block, gf_build_declare(e->unit, variable, value));
    return gf_build_variable(e->unit, e->at, variable);
}

static inline void assign(const gf_ssa_emitter *e, gf_ast *block,
                          const gf_ast *variable, gf_ast *value)
{
    gf_ast_add(
        e->unit, block,
        gf_build_assign(e->unit, e->at, GF_OP_NONE, again(e, variable), value));
}

static inline gf_ast *zero(const gf_ssa_emitter *e)
{
    return gf_build_literal(e->unit, e->at, GF_TYPE_INT, 0);
}

#endif
