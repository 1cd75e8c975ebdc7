/* Value numbering, constant folding and the sizes of values. */
#include "base/text.h"
#include "glsl/passes/optimise/ssa.h"

#include <math.h>
#include <string.h>

enum { BUCKET_BITS = 13 };

bool gf_ssa_is(const gf_ssa *value, double number)
{
    return value->kind == GF_SSA_CONSTANT && value->number == number;
}

static double size_of_function(const char *name)
{
    static const struct {
        const char *names;
        double size;
    } sizes[] = {
        {"abs min max floor ceil roundEven trunc", 1},
        {"floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat", 0},
        {"sqrt inversesqrt fract clamp step mix sign dot", 3},
        {"mod smoothstep length distance normalize cross reflect", 8},
        {"exp exp2 log log2 asin acos", 16},
        {"texelFetch", 60},
    };
    for (size_t i = 0; i < GF_COUNT(sizes); i++) {
        if (gf_words_listed(sizes[i].names, name))
            return sizes[i].size;
    }
    return gf_text_starts(name, "texture") ? 250 : 32;
}

double gf_ssa_size(const gf_ssa *value)
{
    if (value->name)
        return size_of_function(value->name);
    if (value->op == GF_OP_DIVIDE || value->op == GF_OP_REMAINDER)
        return value->type->kind == GF_TYPE_FLOAT ? 3 : 12;
    if (value->kind == GF_SSA_COMPONENT)
        return value->operand[0]->kind != GF_SSA_PLACE ? 0
               : value->operand[0]->loop               ? 20
                                                       : 1;
    return value->kind >= GF_SSA_OPERATION;
}

gf_ast *gf_ssa_write(gf_unit *unit, const gf_ssa *value, const gf_type *type,
                     gf_ast *const *operands)
{
    static const char *const comparisons[] = {
        "equal",       "notEqual",      "lessThan",
        "greaterThan", "lessThanEqual", "greaterThanEqual"};
    gf_ast node = {value->form, value->op, type, unit->main->token,
                   .symbol = value->symbol};
    const char *name = value->name;
    if (type->rows > 1 && node.op >= GF_OP_EQUAL &&
        node.op <= GF_OP_GREATER_EQUAL)
        name = comparisons[node.op - GF_OP_EQUAL];
    if (name) {
        node.kind = GF_AST_CALL;
        node.op = GF_OP_NONE;
        node.symbol =
            gf_symbol_create(unit, GF_SYMBOL_FUNCTION, name, type, node.token);
        node.symbol->built_in = true;
    }
    return gf_ast_create(unit, node, operands, value->count);
}

/* What a driver might round in another way is left to it. */
static gf_ssa *fold(gf_ssa_graph *graph, const gf_ssa *value)
{
    gf_unit *unit = graph->unit;
    gf_ast *literals[3];
    for (size_t i = 0; i < value->count; i++) {
        if (value->operand[i]->kind != GF_SSA_CONSTANT)
            return NULL;
    }
    for (size_t i = 0; i < value->count; i++)
        literals[i] = gf_build_literal(unit, unit->main->token,
                                       value->operand[i]->type->kind,
                                       value->operand[i]->number);
    double number;
    return gf_ast_scalar(gf_ssa_write(unit, value, value->type, literals),
                         &number)
               ? gf_ssa_constant(graph, value->type->kind, number)
               : NULL;
}

static size_t hash(const gf_ssa *value)
{
    uint64_t bits;
    memcpy(&bits, &value->number, sizeof bits);
    bits = (bits >> 29) + (uint64_t)value->kind * 31 + value->op +
           (value->symbol ? value->symbol->id * 1021 : 0);
    for (size_t i = 0; i < value->count; i++)
        bits = bits * 1000003 + value->operand[i]->id;
    return (size_t)(bits * 0x9E3779B97F4A7C15U >> (64 - BUCKET_BITS));
}

static bool equals(const gf_ssa *a, const gf_ssa *b)
{
    bool same =
        a->kind == b->kind && a->type == b->type && a->form == b->form &&
        a->op == b->op && a->symbol == b->symbol && a->count == b->count &&
        a->number == b->number && !signbit(a->number) == !signbit(b->number) &&
        !a->name == !b->name && (!a->name || gf_text_equals(a->name, b->name));
    for (size_t i = 0; same && i < a->count; i++)
        same = a->operand[i] == b->operand[i];
    return same;
}

static gf_ssa *create(gf_ssa_graph *graph, const gf_ssa *model)
{
    gf_arena *arena = graph->unit->arena;
    gf_ssa *value = GF_NEW(arena, gf_ssa);
    *value = *model;
    value->id = graph->values.count;
    value->origin = graph->loop;
    *GF_PUSH(arena, &graph->values) = value;
    if (value->kind >= GF_SSA_PHI ||
        (value->kind == GF_SSA_SELECT && graph->in_registers))
        value->last_register = value->id;
    if (value->kind >= GF_SSA_PHI)
        return value;
    value->literal |= value->count || value->kind < GF_SSA_PLACE;
    for (size_t i = 0; i < value->count; i++) {
        const gf_ssa *operand = value->operand[i];
        gf_ssa_loop *loop = operand->loop;
        value->literal &= operand->literal;
        value->varying |= operand->varying;
        if (operand->last_register > value->last_register)
            value->last_register = operand->last_register;
        if (loop && (!value->loop || loop->depth > value->loop->depth))
            value->loop = loop;
    }
    return value;
}

gf_ssa *gf_ssa_make(gf_ssa_graph *graph, gf_ssa model, gf_ssa *const *operands,
                    size_t count)
{
    gf_arena *arena = graph->unit->arena;
    model.count = count;
    model.operand = count ? GF_NEW_ARRAY(arena, gf_ssa *, count) : NULL;
    for (size_t i = 0; i < count; i++)
        model.operand[i] = operands[i];
    gf_ssa *value = model.kind == GF_SSA_OPERATION ? fold(graph, &model) : NULL;
    if (value)
        return value;
    graph->size += gf_ssa_size(&model);
    if (model.kind == GF_SSA_PHI || model.kind == GF_SSA_LOOP)
        return create(graph, &model);
    if (!graph->buckets)
        graph->buckets = GF_NEW_ARRAY(arena, gf_ssa *, 1 << BUCKET_BITS);
    gf_ssa **bucket = &graph->buckets[hash(&model)];
    for (value = *bucket; value; value = value->next) {
        if (!equals(value, &model))
            continue;
        if (graph->loop &&
            (!value->origin || value->origin->depth < graph->loop->depth))
            value->origin = graph->loop;
        return value;
    }
    model.next = *bucket;
    return *bucket = create(graph, &model);
}

gf_ssa *gf_ssa_constant(gf_ssa_graph *graph, gf_type_kind kind, double number)
{
    return gf_ssa_make(graph,
                       (gf_ssa){GF_SSA_CONSTANT,
                                .type = gf_type_numeric(kind, 1, 1),
                                .number = number},
                       NULL, 0);
}

gf_ssa *gf_ssa_binary(gf_ssa_graph *graph, gf_operator op, gf_ssa *left,
                      gf_ssa *right)
{
    const gf_type *type =
        op <= GF_OP_GREATER_EQUAL ? GF_SCALAR(BOOL) : left->type;
    return gf_ssa_make(graph,
                       (gf_ssa){GF_SSA_OPERATION, .type = type, GF_AST_BINARY,
                                op == GF_OP_XOR ? GF_OP_NOT_EQUAL : op},
                       GF_SSAS(left, right));
}

gf_ssa *gf_ssa_select(gf_ssa_graph *graph, gf_ssa *condition, gf_ssa *yes,
                      gf_ssa *no)
{
    if (yes == no || no->kind == GF_SSA_UNDEFINED || gf_ssa_is(condition, 1))
        return yes;
    if (yes->kind == GF_SSA_UNDEFINED || gf_ssa_is(condition, 0))
        return no;
    if (condition->kind == GF_SSA_SELECT &&
        gf_ssa_is(condition->operand[1], 0) &&
        gf_ssa_is(condition->operand[2], 1))
        return gf_ssa_select(graph, condition->operand[0], no, yes);
    if (yes->type == GF_SCALAR(BOOL) && gf_ssa_is(yes, 1) && gf_ssa_is(no, 0))
        return condition;
    if (yes->kind == GF_SSA_SELECT && yes->operand[0] == condition)
        return gf_ssa_select(graph, condition, yes->operand[1], no);
    if (no->kind == GF_SSA_SELECT && no->operand[0] == condition)
        return gf_ssa_select(graph, condition, yes, no->operand[2]);
    return gf_ssa_make(graph, (gf_ssa){GF_SSA_SELECT, .type = yes->type},
                       GF_SSAS(condition, yes, no));
}

gf_ssa *gf_ssa_and(gf_ssa_graph *graph, gf_ssa *a, gf_ssa *b)
{
    return gf_ssa_select(graph, a, b, gf_ssa_constant(graph, GF_TYPE_BOOL, 0));
}

gf_ssa *gf_ssa_or(gf_ssa_graph *graph, gf_ssa *a, gf_ssa *b)
{
    return gf_ssa_select(graph, a, gf_ssa_constant(graph, GF_TYPE_BOOL, 1), b);
}

gf_ssa *gf_ssa_not(gf_ssa_graph *graph, gf_ssa *a)
{
    return gf_ssa_select(graph, a, gf_ssa_constant(graph, GF_TYPE_BOOL, 0),
                         gf_ssa_constant(graph, GF_TYPE_BOOL, 1));
}
