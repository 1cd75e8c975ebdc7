/* Induction variables, and the bounds that follow from them. */
#include "glsl/ast/analysis.h"

#include <math.h>

#define ANY ((gf_interval){-INFINITY, INFINITY})

gf_ast *gf_loop_around(const gf_ast *node)
{
    gf_ast *loop = node->parent;
    while (loop && !gf_ast_is_loop(loop))
        loop = loop->parent;
    return loop;
}

gf_ast **gf_loop_increment(gf_ast *node, double *sign)
{
    if (node->kind != GF_AST_ASSIGN)
        return NULL;
    const gf_symbol *counter = gf_ast_variable(node->child[0]);
    gf_ast *sum = node->op ? node : node->child[1];
    *sign = sum->op == GF_OP_ADD ? 1 : -1;
    if (!counter || (sum->op != GF_OP_ADD && sum->op != GF_OP_SUBTRACT))
        return NULL;
    if (gf_ast_variable(sum->child[0]) == counter)
        return &sum->child[1];
    return sum->op == GF_OP_ADD && gf_ast_variable(sum->child[1]) == counter
               ? &sum->child[0]
               : NULL;
}

/* Returns zero unless `step` surely changes the counter by a known amount. */
static double read_step(gf_ast *step, const gf_symbol *counter)
{
    double change = 0, sign;
    for (size_t i = 0;
         step->kind == GF_AST_SEQUENCE && change == 0 && i < step->count; i++)
        change = read_step(step->child[i], counter);
    if (step->kind == GF_AST_SEQUENCE || !step->count ||
        step->child[0]->kind != GF_AST_VARIABLE ||
        step->child[0]->symbol != counter)
        return change;
    if (step->op >= GF_OP_PRE_INCREMENT)
        return step->op == GF_OP_PRE_INCREMENT ||
                       step->op == GF_OP_POST_INCREMENT
                   ? 1
                   : -1;
    gf_ast **amount = gf_loop_increment(step, &sign);
    return amount && gf_ast_scalar(*amount, &change) ? sign * change : 0;
}

static double count_iterations(const gf_induction *loop)
{
    const double steps = (loop->limit - loop->start) / loop->step;
    const double reach =
        fmax(fabs(loop->start), fabs(loop->limit)) + fabs(loop->step);
    /* Rounding changes a float's step, here by a sixteenth at most. */
    if (loop->counter->type->kind >= GF_TYPE_FLOAT)
        return fabs(loop->step) > reach * 0x1p-20
                   ? ceil(fmax(steps, 0) * 1.07) + 2
                   : INFINITY;
    const double count =
        fmax(loop->inclusive ? floor(steps) + 1 : ceil(steps), 0);
    /* An integer that wraps round would pass the test again. */
    const bool wraps =
        reach >= 0x1p31 || (loop->counter->type->kind == GF_TYPE_UINT &&
                            loop->start + count * loop->step < 0);
    return wraps ? INFINITY : count;
}

static bool read_test(const gf_ast *loop, const gf_ast *test,
                      gf_induction *result)
{
    if (test->op == GF_OP_AND)
        return read_test(loop, test->child[0], result) ||
               read_test(loop, test->child[1], result);
    if (test->op < GF_OP_LESS || test->op > GF_OP_GREATER_EQUAL)
        return false;
    const gf_ast *left = test->child[0];
    if (left->kind == GF_AST_CONSTRUCT && left->type->kind >= GF_TYPE_FLOAT)
        left = left->child[0];
    gf_symbol *counter = left->kind == GF_AST_VARIABLE ? left->symbol : NULL;
    if (!counter || counter->global || counter->writes != 1 ||
        !gf_type_is_scalar(counter->type) || !counter->definition->count ||
        counter->definition->parent != loop->parent)
        return false;
    *result =
        (gf_induction){counter, .step = read_step(loop->child[1], counter),
                       .inclusive = test->op >= GF_OP_LESS_EQUAL,
                       .alone = test == loop->child[0]};
    const bool rises = test->op == GF_OP_LESS || test->op == GF_OP_LESS_EQUAL;
    if (result->step == 0 || rises != (result->step > 0) ||
        !gf_ast_scalar(counter->definition->child[0], &result->start) ||
        !gf_ast_scalar(test->child[1], &result->limit))
        return false;
    result->iterations = count_iterations(result);
    return true;
}

bool gf_loop_induction(const gf_ast *loop, gf_induction *induction)
{
    return loop->kind == GF_AST_FOR &&
           read_test(loop, loop->child[0], induction);
}

static gf_interval bound_counter(const gf_ast *use)
{
    for (const gf_ast *at = use; at->parent && use->symbol->writes == 1;
         at = at->parent) {
        gf_induction loop;
        if (at->kind == GF_AST_BLOCK && gf_loop_induction(at->parent, &loop) &&
            loop.counter == use->symbol && isfinite(loop.iterations)) {
            const double last =
                loop.start + fmax(loop.iterations - 1, 0) * loop.step;
            return (gf_interval){fmin(loop.start, last),
                                 fmax(loop.start, last)};
        }
    }
    return ANY;
}

static gf_interval bound_operation(const gf_ast *node)
{
    const gf_interval a = gf_interval_of(node->child[0]),
                      b = gf_interval_of(node->child[1]);
    if (node->op == GF_OP_ADD)
        return (gf_interval){a.low + b.low, a.high + b.high};
    if (node->op == GF_OP_SUBTRACT)
        return (gf_interval){a.low - b.high, a.high - b.low};
    if (node->op == GF_OP_BIT_AND && b.low >= 0)
        return (gf_interval){0, b.high};
    if (a.low < 0 || b.low < 0)
        return ANY;
    if (node->op == GF_OP_MULTIPLY)
        return (gf_interval){a.low * b.low, a.high * b.high};
    if (node->op == GF_OP_DIVIDE && b.low > 0)
        return (gf_interval){0, floor(a.high / b.low)};
    return node->op == GF_OP_REMAINDER && b.low > 0
               ? (gf_interval){0, b.high - 1}
               : ANY;
}

gf_interval gf_interval_of(const gf_ast *node)
{
    enum { MAX_HEIGHT = 16 };
    double value;
    if (gf_ast_scalar(node, &value))
        return (gf_interval){value, value};
    if (!gf_type_is_integer(node->type) || node->type->rows > 1 ||
        node->height > MAX_HEIGHT)
        return ANY;
    const gf_interval result =
        node->kind == GF_AST_VARIABLE ? bound_counter(node)
        : node->kind == GF_AST_BINARY ? bound_operation(node)
                                      : ANY;
    return result.low >= (node->type->kind == GF_TYPE_UINT ? 0 : -0x1p31) &&
                   result.high < 0x1p31
               ? result
               : ANY;
}
