#include "glsl/ast/interpret.h"

#include "base/text.h"
#include "glsl/ast/constant.h"

#include <math.h>

/* In nodes and components, which also bounds the memory; and in nested nodes.
 */
enum { BUDGET = 1 << 17, MAX_DEPTH = 200 };

/* How a statement ends. */
typedef enum { NEXT, BREAK, CONTINUE, RETURN } flow;

/* A value is an array with a pointer to each component, so that a selection
 * from a variable can be assigned to. NaN is unknown. */
typedef double **value;

typedef struct {
    const gf_symbol *symbol;
    value stored;
} variable;

typedef struct {
    gf_unit unit; /* a copy, with an arena that is ours */
    gf_supply_fn *supply;
    void *context;
    GF_LIST(variable) variables;
    value returned;
    size_t spent;
    int depth;
    bool lost; /* there is no telling what it does */
} machine;

static value evaluate(machine *m, const gf_ast *node);
static flow run(machine *m, const gf_ast *node);

static bool spend(machine *m, size_t amount)
{
    m->lost |= (m->spent += amount) > BUDGET || m->depth > MAX_DEPTH;
    return !m->lost;
}

/* `numbers` may be NULL. Returns NULL once the machine is lost. */
static value create(machine *m, const gf_type *type, const double *numbers)
{
    if (!spend(m, type->components + 1))
        return NULL;
    double *stored = GF_NEW_ARRAY(m->unit.arena, double, type->components + 1);
    value made = GF_NEW_ARRAY(m->unit.arena, double *, type->components + 1);
    for (size_t i = 0; i < type->components; i++) {
        stored[i] = numbers ? numbers[i] : NAN;
        made[i] = &stored[i];
    }
    return made;
}

static value assign(const machine *m, const gf_type *type, value to, value from)
{
    for (size_t i = 0; !m->lost && i < type->components; i++)
        *to[i] = *from[i];
    return to;
}

static value copy(machine *m, const gf_type *type, value from)
{
    return assign(m, type, create(m, type, NULL), from);
}

static value find(machine *m, const gf_symbol *symbol)
{
    spend(m, m->variables.count / 8);
    for (size_t i = 0; i < m->variables.count; i++) {
        if (m->variables.items[i].symbol == symbol)
            return m->variables.items[i].stored;
    }
    value stored = create(m, symbol->type, symbol->value.components);
    const gf_storage storage = symbol->qualifiers.storage;
    for (size_t i = 0; stored && i < symbol->type->components; i++) {
        if (storage == GF_STORAGE_UNIFORM || storage == GF_STORAGE_IN)
            *stored[i] = m->supply(m->context, symbol, i);
    }
    *GF_PUSH(m->unit.arena, &m->variables) = (variable){symbol, stored};
    return stored;
}

/* For what decides the way that the shader takes. */
static double decide(machine *m, const gf_ast *node)
{
    value known = evaluate(m, node);
    m->lost = m->lost || !node->type->components || isnan(**known);
    return m->lost ? 0 : **known;
}

/* Has the constant evaluator do what `node` does, to these operands. */
static value apply(machine *m, gf_ast node, const value *operands)
{
    gf_ast **children = GF_NEW_ARRAY(m->unit.arena, gf_ast *, node.count + 1);
    for (size_t i = 0; !m->lost && i < node.count; i++) {
        const gf_type *type = node.child[i]->type;
        double *numbers =
            GF_NEW_ARRAY(m->unit.arena, double, type->components + 1);
        bool known = type->components > 0;
        for (size_t c = 0; c < type->components; c++) {
            numbers[c] = *operands[i][c];
            known &= !isnan(numbers[c]);
        }
        children[i] = GF_NEW(m->unit.arena, gf_ast);
        *children[i] = (gf_ast){GF_AST_LITERAL, .type = type, .constant = true,
                                .value.components = known ? numbers : NULL};
    }
    if (m->lost)
        return NULL;
    node.child = children;
    node.value = (gf_value){0};
    node.effects = (gf_effects){0};
    gf_constant_evaluate(&m->unit, &node);
    return create(m, node.type, node.value.components);
}

static value call(machine *m, const gf_ast *node, const value *arguments)
{
    const gf_ast *function = node->symbol->definition;
    if (!function || function->count != node->count + 1) {
        m->lost = true;
        return NULL;
    }
    for (size_t i = 0; i < node->count; i++)
        assign(m, node->child[i]->type, find(m, function->child[i]->symbol),
               arguments[i]);
    m->returned = NULL;
    run(m, gf_ast_body(function));
    for (size_t i = 0; i < node->count; i++) {
        if (gf_ast_writes(node, i))
            assign(m, node->child[i]->type, arguments[i],
                   find(m, function->child[i]->symbol));
    }
    value result = m->returned ? m->returned : create(m, node->type, NULL);
    m->returned = NULL;
    return result;
}

static value select_part(machine *m, const gf_ast *node)
{
    const gf_type *outer = node->child[0]->type;
    value whole = evaluate(m, node->child[0]);
    const double index =
        node->kind == GF_AST_INDEX ? decide(m, node->child[1]) : 0;
    if (m->lost || !outer->components ||
        (node->kind == GF_AST_FIELD && !node->symbol) ||
        (node->kind == GF_AST_INDEX &&
         (index < 0 || index >= gf_type_length(outer))))
        return create(m, node->type, NULL);
    if (node->kind == GF_AST_INDEX)
        return whole + (size_t)index * node->type->components;
    if (node->kind == GF_AST_FIELD)
        return whole + node->symbol->offset;
    value picked = create(m, node->type, NULL);
    for (size_t i = 0; picked && i < node->type->components; i++)
        picked[i] = whole[gf_swizzle_index(node->text[i])];
    return picked;
}

static value step(machine *m, const gf_ast *node, value operand)
{
    value before = copy(m, node->type, operand);
    const bool up =
        node->op == GF_OP_PRE_INCREMENT || node->op == GF_OP_POST_INCREMENT;
    for (size_t i = 0; !m->lost && i < node->type->components; i++)
        *operand[i] += up ? 1 : -1;
    return node->op >= GF_OP_POST_INCREMENT ? before : operand;
}

static value operate(machine *m, const gf_ast *node)
{
    value *operands = GF_NEW_ARRAY(m->unit.arena, value, node->count + 1);
    for (size_t i = 0; i < node->count; i++) {
        operands[i] = evaluate(m, node->child[i]);
        if (!gf_ast_writes(node, i))
            operands[i] = copy(m, node->child[i]->type, operands[i]);
    }
    if (m->lost || (node->kind == GF_AST_SEQUENCE && !node->count))
        return create(m, node->type, NULL);
    if (node->kind == GF_AST_SEQUENCE)
        return operands[node->count - 1];
    if (node->kind == GF_AST_CALL && !node->symbol->built_in)
        return call(m, node, operands);
    if (node->op >= GF_OP_PRE_INCREMENT)
        return step(m, node, operands[0]);
    m->lost |= node->kind == GF_AST_CALL && node->count &&
               gf_ast_writes(node, node->count - 1);
    if (node->kind != GF_AST_ASSIGN)
        return apply(m, *node, operands);
    gf_ast operation = *node;
    operation.kind = GF_AST_BINARY;
    return assign(m, node->type, operands[0],
                  node->op ? apply(m, operation, operands) : operands[1]);
}

static value evaluate(machine *m, const gf_ast *node)
{
    m->lost |= node->type->kind == GF_TYPE_UNKNOWN;
    if (!spend(m, 1))
        return NULL;
    /* An array may have been declared again, with another size. */
    if (node->kind == GF_AST_VARIABLE)
        return node->type->components == node->symbol->type->components
                   ? find(m, node->symbol)
                   : create(m, node->type, NULL);
    if (node->value.components && !gf_ast_selects(node))
        return create(m, node->type, node->value.components);
    m->depth++;
    value result;
    if (gf_ast_selects(node))
        result = select_part(m, node);
    else if (node->kind == GF_AST_CONDITIONAL)
        result =
            evaluate(m, node->child[decide(m, node->child[0]) != 0 ? 1 : 2]);
    else if (node->op == GF_OP_AND || node->op == GF_OP_OR)
        result = create(m, node->type,
                        &(double){node->op == GF_OP_AND
                                      ? decide(m, node->child[0]) != 0 &&
                                            decide(m, node->child[1]) != 0
                                      : decide(m, node->child[0]) != 0 ||
                                            decide(m, node->child[1]) != 0});
    else
        result = operate(m, node);
    m->depth--;
    return result;
}

static flow run_from(machine *m, const gf_ast *block, size_t first)
{
    flow end = NEXT;
    for (size_t i = first; end == NEXT && i < block->count; i++)
        end = run(m, block->child[i]);
    return end;
}

static flow run_loop(machine *m, const gf_ast *loop)
{
    const bool tested = loop->child[0]->type->components > 0;
    for (bool skip = loop->kind == GF_AST_DO;
         spend(m, 1) && (skip || !tested || decide(m, loop->child[0]) != 0);
         skip = false) {
        const flow end = run(m, gf_ast_body(loop));
        if (end == BREAK || end == RETURN)
            return end == BREAK ? NEXT : RETURN;
        run(m, loop->child[1]);
    }
    return NEXT;
}

static flow run_switch(machine *m, const gf_ast *node)
{
    const double selector = decide(m, node->child[0]);
    const gf_ast *body = gf_ast_body(node);
    size_t start = body->count;
    for (size_t i = 0; i < body->count; i++) {
        const gf_ast *label = body->child[i];
        if (label->kind == GF_AST_CASE &&
            (label->count ? decide(m, label->child[0]) == selector
                          : start == body->count))
            start = i;
    }
    const flow end = run_from(m, body, start);
    return end == BREAK ? NEXT : end;
}

static flow run(machine *m, const gf_ast *node)
{
    if (!spend(m, 1))
        return RETURN;
    switch (node->kind) {
    case GF_AST_BLOCK:
        return run_from(m, node, 0);
    case GF_AST_DECLARE:
        if (node->count)
            assign(m, node->symbol->type, find(m, node->symbol),
                   evaluate(m, node->child[0]));
        return NEXT;
    case GF_AST_IF:
        return run(m, node->child[decide(m, node->child[0]) != 0 ? 1 : 2]);
    case GF_AST_FOR:
    case GF_AST_DO:
        return run_loop(m, node);
    case GF_AST_SWITCH:
        return run_switch(m, node);
    case GF_AST_BREAK:
        return BREAK;
    case GF_AST_CONTINUE:
        return CONTINUE;
    case GF_AST_RETURN:
        m->returned = node->count ? copy(m, node->child[0]->type,
                                         evaluate(m, node->child[0]))
                                  : NULL;
        return RETURN;
    default:
        if (node->kind < GF_AST_DECLARE)
            evaluate(m, node);
        return NEXT;
    }
}

void gf_interpret(const gf_unit *unit, gf_supply_fn *supply, void *context,
                  const char *output, double *result, size_t count)
{
    gf_arena arena = {0};
    machine m = {*unit, supply, .context = context};
    m.unit.arena = &arena;
    m.unit.component_count = 0;
    run(&m, unit->root);
    run(&m, gf_ast_body(unit->main->definition));
    for (size_t c = 0; c < count; c++)
        result[c] = NAN;
    for (size_t i = 0; !m.lost && i < m.variables.count; i++) {
        const variable *v = &m.variables.items[i];
        for (size_t c = 0; gf_text_equals(v->symbol->name, output) &&
                           c < count && c < v->symbol->type->components;
             c++)
            result[c] = *v->stored[c];
    }
    gf_arena_clear(&arena);
}
