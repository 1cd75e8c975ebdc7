/* Operators, constructors and built-in functions, taken apart into scalars.
 * Sums are formed in Mesa's order or left to it, so that no bit changes. */
#include "base/text.h"
#include "glsl/passes/optimise/ssa_builder.h"

#include <string.h>

static const char by_component[] =
    "abs min max floor fract clamp mix sqrt pow exp mod step smoothstep "
    "roundEven floatBitsToInt intBitsToFloat sign sin cos tan asin acos atan "
    "sinh cosh tanh asinh acosh atanh log exp2 log2 inversesqrt ceil round "
    "trunc radians degrees isnan isinf floatBitsToUint uintBitsToFloat fma "
    "dFdx dFdy fwidth";

static const gf_type *scalar_of(const gf_type *type)
{
    return gf_type_numeric(type->kind, 1, 1);
}

gf_ssa *gf_ssa_part(gf_ssa_builder *b, gf_ssa *whole, gf_ssa *subscript,
                    gf_symbol *member)
{
    const gf_type *type = member ? member->type : whole->type->element;
    gf_ssa part = {GF_SSA_PLACE, type, member ? GF_AST_FIELD : GF_AST_INDEX,
                   .symbol = member};
    if (member) {
        part.known = whole->known ? whole->known + member->offset : NULL;
    } else if (subscript->kind == GF_SSA_CONSTANT) {
        if (subscript->number < 0 || subscript->number >= whole->type->length)
            gf_ssa_refuse(b);
        if (whole->known)
            part.known =
                whole->known + (size_t)subscript->number * type->components;
    } else if (!type->components || subscript->literal) {
        gf_ssa_refuse(b);
    } else {
        b->dynamic_subscripts++;
    }
    return gf_ssa_make(b->graph, part, (gf_ssa *[]){whole, subscript},
                       member ? 1 : 2);
}

gf_ssa **gf_ssa_unpack(gf_ssa_builder *b, gf_ssa *whole)
{
    const gf_type *type = whole->type;
    const size_t count = gf_ssa_slot_count(b, type);
    gf_ssa **values = gf_ssa_array(b, count);
    for (size_t i = 0, filled = 0; filled < count; i++) {
        if (type->kind == GF_TYPE_OPAQUE) {
            values[filled++] = whole;
        } else if (gf_type_is_numeric(type)) {
            values[filled++] =
                whole->known
                    ? gf_ssa_constant(b->graph, type->kind, whole->known[i])
                    : gf_ssa_make(b->graph,
                                  (gf_ssa){GF_SSA_COMPONENT,
                                           .type = scalar_of(type),
                                           .number = (double)i},
                                  &whole, 1);
        } else {
            gf_ssa *part = gf_ssa_part(
                b, whole, gf_ssa_constant(b->graph, GF_TYPE_INT, (double)i),
                type->record ? type->record->members.items[i] : NULL);
            memcpy((void *)&values[filled], (void *)gf_ssa_unpack(b, part),
                   part->type->components * sizeof(gf_ssa *));
            filled += part->type->components;
        }
    }
    return values;
}

static gf_ssa *pack(gf_ssa_builder *b, const gf_type *type,
                    gf_ssa *const *scalars)
{
    if (type->kind > GF_TYPE_OPAQUE)
        gf_ssa_refuse(b);
    return type->components > 1
               ? gf_ssa_make(
                     b->graph,
                     (gf_ssa){GF_SSA_PACK, .type = type, GF_AST_CONSTRUCT},
                     scalars, type->components)
               : scalars[0];
}

/* Mesa leaves out the terms with a zero, `precise` or not. */
static gf_ssa *add_product(gf_ssa_builder *b, gf_ssa *sum, gf_ssa *left,
                           gf_ssa *right)
{
    if (gf_ssa_is(left, 0) || gf_ssa_is(right, 0))
        return sum;
    gf_ssa *term = gf_ssa_binary(b->graph, GF_OP_MULTIPLY, left, right);
    return gf_ssa_is(sum, 0) ? term
                             : gf_ssa_binary(b->graph, GF_OP_ADD, sum, term);
}

/* With a vector on the left, Mesa adds from the last term to the first. */
static void multiply_matrix(gf_ssa_builder *b, const gf_ast *node,
                            gf_ssa **const *operands, gf_ssa **result)
{
    const gf_type *left = node->child[0]->type;
    const size_t terms = (size_t)gf_type_length(left);
    const size_t rows = left->components / terms;
    for (size_t i = 0; i < node->type->components; i++) {
        result[i] = gf_ssa_constant(b->graph, GF_TYPE_FLOAT, 0);
        for (size_t n = 0; n < terms; n++) {
            const size_t k = rows == 1 ? terms - 1 - n : n;
            result[i] =
                add_product(b, result[i], operands[0][k * rows + i % rows],
                            operands[1][i / rows * terms + k]);
        }
    }
}

static gf_ssa *convert(gf_ssa_builder *b, gf_ssa *value, const gf_type *type)
{
    const gf_ssa model = {GF_SSA_OPERATION, .type = scalar_of(type),
                          GF_AST_CONSTRUCT};
    return value->type == model.type ? value
                                     : gf_ssa_make(b->graph, model, &value, 1);
}

static void construct(gf_ssa_builder *b, const gf_ast *node,
                      gf_ssa **const *operands, gf_ssa **result)
{
    const gf_type *type = node->type, *first = node->child[0]->type;
    const bool numeric = gf_type_is_numeric(type);
    const bool splat = first->components == 1;
    if (numeric && node->count == 1 &&
        (splat || (first->columns > 1 && type->columns > 1))) {
        for (int i = 0; i < (int)type->components; i++) {
            const int column = i / type->rows, row = i % type->rows;
            const bool given =
                splat ? type->columns == 1 || row == column
                      : row < first->rows && column < first->columns;
            result[i] =
                given ? convert(
                            b,
                            operands[0][splat ? 0 : column * first->rows + row],
                            type)
                      : gf_ssa_constant(b->graph, type->kind, row == column);
        }
        return;
    }
    for (size_t i = 0, filled = 0; i < node->count; i++) {
        for (size_t k = 0;
             k < node->child[i]->type->components && filled < type->components;
             k++)
            result[filled++] =
                numeric ? convert(b, operands[i][k], type) : operands[i][k];
    }
}

static gf_operator operator_of(const gf_ast *node)
{
    static const struct {
        const char *name;
        gf_operator op;
    } functions[] = {
        {"equal", GF_OP_EQUAL},
        {"notEqual", GF_OP_NOT_EQUAL},
        {"lessThan", GF_OP_LESS},
        {"greaterThan", GF_OP_GREATER},
        {"lessThanEqual", GF_OP_LESS_EQUAL},
        {"greaterThanEqual", GF_OP_GREATER_EQUAL},
        {"matrixCompMult", GF_OP_MULTIPLY},
        {"not", GF_OP_NOT},
    };
    for (size_t i = 0; node->symbol && i < GF_COUNT(functions); i++) {
        if (gf_text_equals(node->symbol->name, functions[i].name))
            return functions[i].op;
    }
    return node->op;
}

/* Without mipmaps, a texture's level of detail makes no difference. */
static bool takes_derivative(const gf_ssa_builder *b, const gf_ast *call)
{
    return call->symbol->effects.flags & GF_EFFECT_DERIVATIVE &&
           (b->mipmaps || call->child[0]->type->kind != GF_TYPE_OPAQUE);
}

static gf_ssa describe_call(const gf_ssa_builder *b, const gf_ast *call,
                            gf_ssa_kind kind, const gf_type *type)
{
    return (gf_ssa){kind, type, .name = call->symbol->name,
                    .derivative = takes_derivative(b, call)};
}

/* Mesa 26 does this to a shader as it is written, but not to `precise` code.
 * Returns NULL where it would not. */
static gf_ssa *multiply_out(gf_ssa_graph *graph, gf_ssa *base,
                            const gf_ssa *exponent)
{
    const bool cube = gf_ssa_is(exponent, 3);
    if (!graph->quirks.multiplies_powers ||
        (!cube && !gf_ssa_is(exponent, 2) && !gf_ssa_is(exponent, 4)))
        return NULL;
    gf_ssa *square = gf_ssa_binary(graph, GF_OP_MULTIPLY, base, base);
    return gf_ssa_is(exponent, 2) ? square
                                  : gf_ssa_binary(graph, GF_OP_MULTIPLY, square,
                                                  cube ? base : square);
}

static gf_ssa *operate_on_scalars(gf_ssa_builder *b, const gf_ast *node,
                                  gf_operator op, gf_ssa *const *scalars)
{
    const gf_type *type = scalar_of(node->type);
    if (op == GF_OP_NOT)
        return gf_ssa_not(b->graph, scalars[0]);
    if (op >= GF_OP_PRE_INCREMENT)
        return gf_ssa_binary(
            b->graph,
            op == GF_OP_PRE_INCREMENT || op == GF_OP_POST_INCREMENT
                ? GF_OP_ADD
                : GF_OP_SUBTRACT,
            scalars[0], gf_ssa_constant(b->graph, type->kind, 1));
    if (op && node->count == 2)
        return gf_ssa_binary(b->graph, op, scalars[0], scalars[1]);
    gf_ssa *power = gf_ast_calls(node, "pow")
                        ? multiply_out(b->graph, scalars[0], scalars[1])
                        : NULL;
    if (power)
        return power;
    if (node->count == 3 && scalars[2]->type == GF_SCALAR(BOOL))
        return gf_ssa_select(b->graph, scalars[2], scalars[1], scalars[0]);
    return gf_ssa_make(
        b->graph,
        op ? (gf_ssa){GF_SSA_OPERATION, .type = type, GF_AST_UNARY, op}
           : describe_call(b, node, GF_SSA_OPERATION, type),
        scalars, node->count);
}

/* For `==`, `!=`, any() and all(). */
static gf_ssa *reduce(gf_ssa_builder *b, const gf_ast *node,
                      gf_ssa **const *operands)
{
    const bool all = node->op == GF_OP_EQUAL || gf_ast_calls(node, "all");
    gf_ssa *result = gf_ssa_constant(b->graph, GF_TYPE_BOOL, all);
    if (!node->child[0]->type->components)
        gf_ssa_refuse(b);
    for (size_t i = 0; i < node->child[0]->type->components; i++)
        result = (all ? gf_ssa_and : gf_ssa_or)(
            b->graph, result,
            node->op ? gf_ssa_binary(b->graph, node->op, operands[0][i],
                                     operands[1][i])
                     : operands[0][i]);
    return result;
}

static gf_ssa **call_whole(gf_ssa_builder *b, const gf_ast *call,
                           gf_ssa **const *operands)
{
    if (!call->count || gf_text_starts(call->symbol->name, "interpolateAt"))
        gf_ssa_refuse(b);
    gf_ssa **arguments = gf_ssa_array(b, call->count);
    for (size_t i = 0; i < call->count; i++) {
        if (gf_ast_writes(call, i))
            gf_ssa_refuse(b);
        arguments[i] = pack(b, call->child[i]->type, operands[i]);
    }
    return gf_ssa_unpack(
        b,
        gf_ssa_make(b->graph, describe_call(b, call, GF_SSA_CALL, call->type),
                    arguments, call->count));
}

static bool multiplies_matrix(const gf_ast *node)
{
    if (node->op != GF_OP_MULTIPLY)
        return false;
    const gf_type *left = node->child[0]->type, *right = node->child[1]->type;
    return left->rows > 1 && right->rows > 1 &&
           left->columns * right->columns > 1;
}

static bool may_diverge(const gf_ssa *path)
{
    return path->varying || path->last_register;
}

/* GLSL leaves a derivative undefined in a branch that a neighbour does not
 * take. llvmpipe then reads stale registers, which the graph cannot imitate. */
static void check_derivative(const gf_ssa_builder *b, const gf_ast *call,
                             gf_ssa **const *operands)
{
    const size_t argument = call->child[0]->type->kind == GF_TYPE_OPAQUE;
    if (!may_diverge(b->outer_path) && !may_diverge(b->state.path))
        return;
    for (size_t i = 0; i < call->child[argument]->type->components; i++) {
        if (operands[argument][i]->last_register >= b->last_converged)
            gf_ssa_refuse(b);
    }
}

gf_ssa **gf_ssa_operate(gf_ssa_builder *b, const gf_ast *node,
                        gf_ssa **const *operands)
{
    const size_t count = gf_ssa_slot_count(b, node->type);
    gf_ssa **result = gf_ssa_array(b, count);
    const gf_operator op = operator_of(node);
    if (node->kind == GF_AST_CALL && takes_derivative(b, node))
        check_derivative(b, node, operands);
    if (node->kind == GF_AST_CONSTRUCT) {
        construct(b, node, operands, result);
    } else if (multiplies_matrix(node)) {
        multiply_matrix(b, node, operands, result);
    } else if (node->op == GF_OP_EQUAL || node->op == GF_OP_NOT_EQUAL ||
               gf_ast_calls(node, "any all")) {
        *result = reduce(b, node, operands);
    } else if (op || gf_ast_calls(node, by_component)) {
        for (size_t i = 0; i < count; i++) {
            gf_ssa *scalars[3] = {0};
            for (size_t k = 0; k < node->count; k++)
                scalars[k] =
                    operands[k][node->child[k]->type->components > 1 ? i : 0];
            result[i] = operate_on_scalars(b, node, op, scalars);
        }
    } else {
        return call_whole(b, node, operands);
    }
    return result;
}
