/* llvmpipe runs a branch for all its lanes, and Mesa 22 does so even when none
 * takes it. A ray marcher's `if (hit) { shade(p); break; }` then shades at
 * every step. Since the branch leaves the loop, it can as well run after it:
 *
 *     bool taken = false; vec3 p;
 *     for (...) { p = ...; if (hit) { taken = true; break; } ... }
 *     if (taken) shade(p);
 */
#include "glsl/passes/pass.h"

typedef struct {
    gf_pass_context *context;
    gf_ast *loop, *before, *after;
} sinker;

/* Keeping variables has a cost too, so plain arithmetic stays where it is. */
static bool is_heavy_exit(const gf_ast *branch)
{
    const gf_ast *last =
        branch->count ? branch->child[branch->count - 1] : NULL;
    if (!last || (last->kind != GF_AST_BREAK && last->kind != GF_AST_RETURN))
        return false;
    for (size_t i = 0; i + 1 < branch->count; i++) {
        if (branch->child[i]->effects.flags &
            (GF_EFFECT_BREAK | GF_EFFECT_CONTINUE))
            return false;
    }
    return branch->effects.flags & (GF_EFFECT_CALL | GF_EFFECT_LOOP);
}

/* Declares before the loop whatever the branch uses of the loop's own. */
static void hoist_variables(sinker *s, const gf_ast *branch, const gf_ast *node)
{
    for (size_t i = 0; i < node->count; i++)
        hoist_variables(s, branch, node->child[i]);
    gf_ast *declaration = node->kind == GF_AST_VARIABLE && !node->symbol->global
                              ? node->symbol->definition
                              : NULL;
    if (!declaration || gf_ast_contains(branch, declaration) ||
        !gf_ast_contains(s->loop, declaration))
        return;
    if (node->symbol->qualifiers.storage == GF_STORAGE_CONST)
        hoist_variables(s, branch, declaration);
    gf_ast *block = declaration->parent;
    size_t index = 0;
    while (block->child[index] != declaration)
        index++;
    gf_ast *rest = gf_build_hoist(s->context->unit, declaration, s->before);
    rest->parent = block;
    block->child[index] = rest;
}

static gf_ast *sink_branch(sinker *s, gf_ast *branch)
{
    gf_unit *unit = s->context->unit;
    hoist_variables(s, branch, branch);
    branch->count -= branch->child[branch->count - 1]->kind == GF_AST_BREAK;
    gf_ast *taken = gf_pass_variable(s->context, s->before, "gf_taken",
                                     GF_SCALAR(BOOL), branch->token);
    gf_ast_add(unit, taken->symbol->definition,
               gf_build_literal(unit, branch->token, GF_TYPE_BOOL, false));
    gf_ast_add(unit, s->after,
               GF_STATEMENTS(unit, branch->token, "if ($0) $1;",
                             gf_ast_clone(unit, taken), branch));
    return GF_STATEMENTS(unit, branch->token, "$0 = true; break;", taken);
}

static void sink_exits(sinker *s, gf_ast *block)
{
    gf_unit *unit = s->context->unit;
    for (size_t i = 0; i < block->count; i++) {
        gf_ast *node = block->child[i];
        for (size_t side = 1; node->kind == GF_AST_IF && side < 3; side++) {
            if (is_heavy_exit(node->child[side]))
                node->child[side] = sink_branch(s, node->child[side]);
            else
                sink_exits(s, node->child[side]);
            gf_ast_update(unit, node);
        }
    }
    gf_ast_prepend(unit, block, gf_ast_empty(unit, GF_AST_BLOCK, block->token));
    gf_ast_update(unit, block);
}

/* A derivative depends on what the neighbouring pixels are doing meanwhile. */
static gf_ast *sink(gf_pass_context *context, gf_ast *loop)
{
    gf_unit *unit = context->unit;
    if (!gf_ast_is_loop(loop) || loop->effects.flags & GF_EFFECT_DERIVATIVE)
        return loop;
    sinker s = {context, loop, gf_ast_empty(unit, GF_AST_BLOCK, loop->token),
                gf_ast_empty(unit, GF_AST_BLOCK, loop->token)};
    sink_exits(&s, gf_ast_body(loop));
    gf_ast_update(unit, loop);
    gf_ast_add(unit, s.before, loop);
    gf_ast_add(unit, s.before, s.after);
    return s.before;
}

void gf_optimise_sinking(gf_pass_context *context)
{
    gf_pass_rewrite(context, sink);
}
