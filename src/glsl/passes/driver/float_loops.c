/* Mesa counts the iterations of `for (float x = 0.; x <= 1.; x += .1)` by
 * multiplying the step, and unrolls it 11 times. Adding the step up, as the
 * loop says and as other drivers do, gives 10. Unless the two counts are known
 * to agree, the step is hidden from the compiler. That costs the unrolling, but
 * never changes what a loop means. */
#include "glsl/passes/pass.h"

#include <math.h>

enum { MAX_ITERATIONS = 256 }; /* more than Mesa unrolls */

static bool goes_on(const gf_induction *loop, float value)
{
    return value == loop->limit ? loop->inclusive
                                : (value < loop->limit) == (loop->step > 0);
}

static bool counts_agree(const gf_ast *node, const gf_symbol *counter)
{
    gf_induction loop;
    if (!gf_loop_induction(node, &loop) || loop.counter != counter ||
        !loop.alone)
        return false;
    const float start = (float)loop.start, step = (float)loop.step;
    float sum = start;
    for (int i = 1; i <= MAX_ITERATIONS && goes_on(&loop, sum); i++) {
        sum += step;
        if (goes_on(&loop, sum) != goes_on(&loop, start + (float)i * step))
            return false;
    }
    return true;
}

/* Tells whether the compiler might see one value for the whole loop. */
static bool is_invariant(const gf_ast *node, const gf_ast *loop)
{
    if (node->kind == GF_AST_VARIABLE)
        return node->constant ||
               (!node->symbol->writes &&
                !gf_ast_contains(loop, node->symbol->definition));
    bool invariant = !(node->effects.flags & GF_EFFECT_CALL);
    for (size_t i = 0; invariant && i < node->count; i++)
        invariant = is_invariant(node->child[i], loop);
    return invariant;
}

/* Mesa also counts by "if (x > 1.) break;". */
static bool breaks_on(const gf_ast *loop, const gf_symbol *counter)
{
    const gf_ast *body = gf_ast_body(loop);
    for (size_t i = 0; i < body->count; i++) {
        const gf_ast *test =
            body->child[i]->kind == GF_AST_IF ? body->child[i]->child[0] : NULL;
        if (!test || test->kind != GF_AST_BINARY ||
            !(body->child[i]->effects.flags & GF_EFFECT_BREAK))
            continue;
        const bool first = gf_ast_variable(test->child[0]) == counter;
        if ((first || gf_ast_variable(test->child[1]) == counter) &&
            is_invariant(test->child[first], loop))
            return true;
    }
    return false;
}

static gf_ast *hide_step(gf_pass_context *context, gf_ast *node)
{
    double sign, size;
    gf_ast **step =
        node->type->kind == GF_TYPE_FLOAT && node->type->columns == 1
            ? gf_loop_increment(node, &sign)
            : NULL;
    const gf_ast *loop = step ? gf_loop_around(node) : NULL;
    if (!loop)
        return node;
    const gf_symbol *counter = gf_ast_variable(node->child[0]);
    /* A ray's position is no counter. */
    if (counter->type != GF_SCALAR(FLOAT) && !(*step)->value.components)
        return node;
    const bool breaks = breaks_on(loop, counter);
    if (!breaks && !gf_ast_count(loop->child[0], counter))
        return node;
    /* Multiples of 1/256 add up without rounding. */
    if (gf_ast_scalar(*step, &size)
            ? fmod(size * 256, 1) != 0 &&
                  (breaks || !counts_agree(loop, counter))
            : is_invariant(*step, loop))
        *step =
            GF_EXPRESSION(context->unit, node->token, "gf_hidden($0)", *step);
    return node;
}

void gf_driver_float_loops(gf_pass_context *context)
{
    gf_pass_rewrite(context, hide_step);
}
