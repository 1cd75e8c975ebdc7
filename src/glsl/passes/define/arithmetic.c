/* Arithmetic that GLSL leaves to the driver, but that shaders rely on. The
 * functions are in shaders/compiler, and docs/shaders.md has the rules. */
#include "glsl/passes/pass.h"

#include <math.h>

static gf_ast *call_ours(gf_unit *unit, const char *name, const gf_ast *node)
{
    static const char *const lists[] = {"", "$0", "$0, $1", "$0, $1, $2"};
    return gf_quote_expression(
        unit, node->token,
        gf_arena_format(unit->arena, "gf_%s(%s)", name, lists[node->count]),
        node->child, node->count);
}

/* The same, with each argument widened to the type of the result. */
static gf_ast *call_widened(gf_unit *unit, const char *name, gf_ast *node)
{
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->type != node->type)
            node->child[i] = gf_build_construct(unit, node->token, node->type,
                                                &node->child[i], 1);
    }
    return call_ours(unit, name, node);
}

static bool is_vector(const gf_ast *node)
{
    return node->type->kind == GF_TYPE_FLOAT && node->type->rows > 1;
}

/* Compilers multiply out a whole power, so a negative base has one: Mesa 22 for
 * 2 and 4, Mesa 26 for 3 too, and browsers for more. */
static gf_ast *define_power(gf_pass_context *context, gf_ast *call)
{
    double exponent = 0;
    gf_ast_scalar(call->child[1], &exponent);
    if (fabs(fmod(exponent, 2)) == 1 && (context->web || fabs(exponent) == 3))
        return call_ours(context->unit, "odd_pow", call);
    if (context->web && (exponent == 2 || exponent == 4))
        return GF_EXPRESSION(context->unit, call->token,
                             exponent == 2 ? "gf_square($0)"
                                           : "gf_square(gf_square($0))",
                             call->child[0]);
    return context->web && !(exponent > 0 && exponent < 1)
               ? call_ours(context->unit, "pow", call)
               : call;
}

static bool has_distinct_edges(const gf_ast *call)
{
    double a, b;
    return gf_ast_scalar(call->child[0], &a) &&
           gf_ast_scalar(call->child[1], &b) && a != b;
}

static gf_ast *define_call(gf_pass_context *context, gf_ast *call)
{
    if (gf_ast_calls(call, "pow"))
        return define_power(context, call);
    if (gf_ast_calls(call, "smoothstep") && !has_distinct_edges(call))
        return call_widened(context->unit, "smoothstep", call);
    if (!context->web ||
        call->value.components) /* compilers work that out exactly */
        return call;
    if (gf_ast_calls(call, "atan") && call->count == 1) {
        gf_ast_add(
            context->unit, call,
            gf_build_literal(context->unit, call->token, GF_TYPE_FLOAT, 1));
        return call_widened(context->unit, "atan", call);
    }
    if (gf_ast_calls(call, "sin cos tan asin acos atan dFdx dFdy fwidth") ||
        (gf_ast_calls(call, "dot length distance normalize reflect refract") &&
         is_vector(call->child[0])))
        return call_ours(context->unit, call->symbol->name, call);
    return call;
}

/* GPUs multiply by the reciprocal of a constant. Noise that takes floor(n / 7.)
 * then picks other gradients than after a true division. */
static gf_ast *multiply_instead(gf_unit *unit, gf_ast *division)
{
    double divisor;
    if (!gf_ast_scalar(division->child[1], &divisor) || fabs(divisor) < 1e-30 ||
        fabs(divisor) > 1e30 || division->child[1]->type->columns > 1 ||
        division->child[0]->value.components)
        return division;
    division->op = GF_OP_MULTIPLY;
    division->child[1] =
        GF_EXPRESSION(unit, division->token, "1.0 / $0", division->child[1]);
    return division;
}

static gf_ast *define_remainder(gf_pass_context *context, gf_ast *node)
{
    gf_unit *unit = context->unit;
    if (gf_interval_of(node->child[0]).low >= 0 &&
        gf_interval_of(node->child[1]).low > 0)
        return node;
    if (node->kind == GF_AST_BINARY)
        return call_widened(unit, "remainder", node);
    gf_ast *steps = gf_ast_empty(unit, GF_AST_SEQUENCE, node->token);
    gf_pass_save_subscripts(context, node->child[0], steps);
    node->child[1] = gf_pass_save(context, node->child[1], steps);
    gf_ast *place = gf_ast_clone(unit, node->child[0]);
    return gf_pass_end_sequence(
        context, steps,
        gf_build_assign(unit, node->token, GF_OP_NONE, place,
                        call_widened(unit, "remainder", node)));
}

/* Each version of Mesa would regroup a hash's argument into another pattern. */
static void keep_grouping(gf_symbol *variable)
{
    variable->qualifiers.precise |= variable->type->kind == GF_TYPE_FLOAT &&
                                    !gf_symbol_is_interface(variable) &&
                                    !variable->qualifiers.read_only;
}

static gf_ast *define(gf_pass_context *context, gf_ast *node)
{
    const gf_type_kind kind = node->type->kind;
    if (node->constant)
        return node;
    if (node->kind == GF_AST_CALL && kind == GF_TYPE_FLOAT)
        return define_call(context, node);
    if (!context->web)
        return node;
    if (node->kind == GF_AST_DECLARE)
        keep_grouping(node->symbol);
    if (node->op == GF_OP_DIVIDE && kind == GF_TYPE_FLOAT)
        return multiply_instead(context->unit, node);
    if (node->op == GF_OP_REMAINDER && kind == GF_TYPE_INT)
        return define_remainder(context, node);
    for (size_t i = 0; node->kind == GF_AST_CONSTRUCT && kind == GF_TYPE_UINT &&
                       i < node->count;
         i++) {
        if (node->child[i]->type->kind == GF_TYPE_FLOAT &&
            node->child[i]->type->columns == 1)
            node->child[i] = GF_EXPRESSION(context->unit, node->token,
                                           "max($0, 0.0)", node->child[i]);
    }
    return node;
}

void gf_define_arithmetic(gf_pass_context *context)
{
    gf_pass_rewrite(context, define);
}
