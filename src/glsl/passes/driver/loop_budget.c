/* Older llvmpipe gives one run of a shader 65,535 iterations for all its loops
 * together; after that, each loop ends after one iteration, and no error is
 * raised. So a loop of known length at the end shows whether it was spent. */
#include "glsl/passes/pass.h"

#include <math.h>

enum { SAFE_ITERATIONS = 65000 };

/* `costs` has those of the functions that it may call. */
static double count_iterations(const gf_ast *node, const double *costs)
{
    double count = node->kind == GF_AST_CALL && !node->symbol->built_in
                       ? costs[node->symbol->uses - 1]
                       : 0;
    for (size_t i = 0; i < node->count; i++)
        count += count_iterations(node->child[i], costs);
    /* Mesa builds a switch from a loop that runs once. The iteration that only
     * finds the condition false counts too, and enters each loop within. */
    gf_induction loop = {.iterations = 1};
    if (gf_ast_is_loop(node) && !gf_loop_induction(node, &loop))
        return INFINITY;
    return gf_ast_is_loop(node) || node->kind == GF_AST_SWITCH
               ? (loop.iterations + 1) * (count + 1)
               : count;
}

/* A discarded pixel never reaches the end, and a cut loop may be the reason. */
static gf_ast *guard_exit(gf_pass_context *context, gf_ast *node)
{
    if (node->kind == GF_AST_DISCARD)
        return GF_STATEMENTS(context->unit, node->token, "gf_guard(); $0;",
                             node);
    if (node->kind == GF_AST_FUNCTION && node->symbol == context->unit->main)
        gf_ast_add(context->unit, gf_ast_body(node),
                   gf_quote_statements(context->unit, node->token,
                                       "gf_guard();", NULL, 0));
    return node;
}

double gf_driver_runs_in_budget(const gf_unit *unit)
{
    double *costs = GF_NEW_ARRAY(unit->arena, double, unit->functions.count);
    for (size_t i = 0; i < unit->functions.count; i++)
        costs[i] =
            count_iterations(unit->functions.items[i]->definition, costs);
    return SAFE_ITERATIONS / (costs[unit->main->uses - 1] + 1);
}

void gf_driver_loop_budget(gf_pass_context *context)
{
    context->guarded = gf_driver_runs_in_budget(context->unit) < 1;
    if (context->guarded)
        gf_pass_rewrite(context, guard_exit);
}
