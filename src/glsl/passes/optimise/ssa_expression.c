/* Variables, assignments and calls. */
#include "base/text.h"
#include "glsl/passes/optimise/ssa_builder.h"

/* A subscript that is not constant costs a SELECT for each scalar it may pick.
 */
enum { MAX_SELECTED = 256, MAX_DEPTH = 400 };

/* The slots that an l-value stands for if a condition holds. */
typedef struct {
    gf_ssa *when;
    const size_t *slots;
} choice;

typedef struct {
    GF_LIST(choice) choices;
    size_t count; /* of the slots in each */
} location;

static bool is_position(const gf_symbol *variable)
{
    return variable->built_in && gf_text_equals(variable->name, "gl_FragCoord");
}

static bool is_input(const gf_symbol *variable)
{
    return variable->global && variable->qualifiers.storage == GF_STORAGE_IN;
}

/* Tells whether it stays as it is declared, in the driver's memory. */
static bool is_external(const gf_symbol *variable)
{
    const gf_storage storage = variable->qualifiers.storage;
    return storage == GF_STORAGE_UNIFORM || is_input(variable) ||
           (variable->global && storage == GF_STORAGE_CONST &&
            variable->type->kind >= GF_TYPE_STRUCT);
}

/* Tells whether its initialiser can stand for it. */
static bool is_settled(const gf_symbol *variable)
{
    return variable->global && !variable->writes && !variable->built_in &&
           !gf_symbol_is_interface(variable) && variable->definition &&
           variable->definition->count;
}

static bool is_place(const gf_ast *node)
{
    if (node->kind == GF_AST_VARIABLE)
        return is_external(node->symbol);
    return gf_ast_selects(node) &&
           node->child[0]->type->kind >= GF_TYPE_STRUCT &&
           is_place(node->child[0]);
}

static gf_ssa *find_place(gf_ssa_builder *b, const gf_ast *node)
{
    gf_symbol *symbol = node->symbol;
    if (node->kind != GF_AST_VARIABLE) {
        gf_ssa *whole = find_place(b, node->child[0]);
        return gf_ssa_part(b, whole,
                           symbol ? NULL : *gf_ssa_evaluate(b, node->child[1]),
                           symbol);
    }
    const bool table = symbol->qualifiers.storage == GF_STORAGE_CONST;
    b->graph->interpolates |= is_input(symbol) && !is_position(symbol);
    return gf_ssa_make(b->graph,
                       (gf_ssa){GF_SSA_PLACE, .type = node->type,
                                GF_AST_VARIABLE, .symbol = symbol,
                                .known = table && !symbol->value.approximate
                                             ? symbol->value.components
                                             : NULL,
                                .literal = table, .varying = is_input(symbol)},
                       NULL, 0);
}

static gf_ssa **read_place(gf_ssa_builder *b, const gf_ast *node)
{
    gf_ssa **values = gf_ssa_unpack(b, find_place(b, node));
    if (node->kind != GF_AST_VARIABLE || !is_position(node->symbol))
        return values;
    for (gf_ssa_axis axis = 0; axis < GF_SSA_AXIS_COUNT; axis++)
        values[axis] = gf_ssa_make(
            b->graph,
            (gf_ssa){GF_SSA_COORDINATE, GF_SCALAR(FLOAT), .axes = 1U << axis},
            &values[axis], 1);
    return values;
}

static size_t *new_slots(gf_ssa_builder *b, size_t count)
{
    gf_ssa_spend(b, count / 8);
    return GF_NEW_ARRAY(b->graph->unit->arena, size_t, count);
}

static size_t first_slot(gf_ssa_builder *b, const gf_ast *node)
{
    const gf_symbol *variable = node->symbol;
    if (node->kind != GF_AST_VARIABLE || is_place(node) || is_settled(variable))
        return gf_ssa_push(b, node->type, gf_ssa_evaluate(b, node));
    if (variable->global && variable->qualifiers.storage == GF_STORAGE_OUT) {
        if (node->type != gf_type_numeric(GF_TYPE_FLOAT, 4, 1) ||
            (b->output && b->output != variable))
            gf_ssa_refuse(b);
        b->output = variable;
        return 0;
    }
    if (variable->built_in || variable->kind != GF_SYMBOL_VARIABLE ||
        gf_symbol_is_interface(variable) ||
        variable->offset + gf_ssa_slot_count(b, node->type) > b->state.count)
        gf_ssa_refuse(b);
    return variable->offset;
}

static void add_choice(gf_ssa_builder *b, location *to, gf_ssa *when,
                       const size_t *slots)
{
    if (!gf_ssa_is(when, 0))
        *GF_PUSH(b->graph->unit->arena, &to->choices) = (choice){when, slots};
}

static void add_elements(gf_ssa_builder *b, location *to, choice whole,
                         gf_ssa *subscript, size_t length)
{
    const bool constant = subscript->kind == GF_SSA_CONSTANT;
    if (constant && subscript->number >= 0 &&
        subscript->number < (double)length) {
        add_choice(b, to, whole.when,
                   whole.slots + (size_t)subscript->number * to->count);
        return;
    }
    b->dynamic_subscripts++;
    if (constant || (to->choices.count + length) * to->count > MAX_SELECTED)
        gf_ssa_refuse(b);
    for (size_t i = 0; i < length; i++) {
        gf_ssa *picked = gf_ssa_binary(
            b->graph, GF_OP_EQUAL, subscript,
            gf_ssa_constant(b->graph, subscript->type->kind, (double)i));
        add_choice(b, to, gf_ssa_and(b->graph, whole.when, picked),
                   whole.slots + i * to->count);
    }
}

/* What is no variable is put in slots of its own. */
static location locate(gf_ssa_builder *b, const gf_ast *node)
{
    location result = {.count = gf_ssa_slot_count(b, node->type)};
    if (!gf_ast_selects(node) || is_place(node)) {
        const size_t first = first_slot(b, node);
        size_t *slots = new_slots(b, result.count);
        for (size_t i = 0; i < result.count; i++)
            slots[i] = first + i;
        add_choice(b, &result, gf_ssa_constant(b->graph, GF_TYPE_BOOL, 1),
                   slots);
        return result;
    }
    const location base = locate(b, node->child[0]);
    gf_ssa *subscript =
        node->kind == GF_AST_INDEX ? *gf_ssa_evaluate(b, node->child[1]) : NULL;
    for (size_t c = 0; c < base.choices.count; c++) {
        const choice whole = base.choices.items[c];
        if (subscript) {
            add_elements(b, &result, whole, subscript,
                         base.count / result.count);
        } else if (node->symbol) {
            add_choice(b, &result, whole.when,
                       whole.slots + node->symbol->offset);
        } else {
            size_t *slots = new_slots(b, result.count);
            for (size_t i = 0; i < result.count; i++)
                slots[i] = whole.slots[gf_swizzle_index(node->text[i])];
            add_choice(b, &result, whole.when, slots);
        }
    }
    return result;
}

static gf_ssa **load(gf_ssa_builder *b, location from)
{
    gf_ssa **values = gf_ssa_array(b, from.count);
    for (size_t c = 0; c < from.choices.count; c++) {
        const choice one = from.choices.items[c];
        for (size_t i = 0; i < from.count; i++) {
            gf_ssa *held = b->state.slots[one.slots[i]];
            values[i] =
                c ? gf_ssa_select(b->graph, one.when, held, values[i]) : held;
        }
    }
    return values;
}

static void store(gf_ssa_builder *b, location to, gf_ssa *const *values)
{
    for (size_t c = 0; c < to.choices.count; c++) {
        const choice one = to.choices.items[c];
        for (size_t i = 0; i < to.count; i++) {
            gf_ssa **slot = &b->state.slots[one.slots[i]];
            *slot = gf_ssa_is(one.when, 1)
                        ? values[i]
                        : gf_ssa_select(b->graph, one.when, values[i], *slot);
        }
    }
}

static gf_ssa **assign(gf_ssa_builder *b, const gf_ast *node)
{
    const location place = locate(b, node->child[0]);
    gf_ssa **right =
        node->count > 1 ? gf_ssa_evaluate(b, node->child[1]) : NULL;
    gf_ssa **before = node->op ? load(b, place) : NULL;
    gf_ssa **after =
        node->op ? gf_ssa_operate(b, node, (gf_ssa * *[]){before, right})
                 : right;
    store(b, place, after);
    return node->op >= GF_OP_POST_INCREMENT ? before : after;
}

/* The value goes in the slots that are on top of the stack. */
static void evaluate_side(gf_ssa_builder *b, const gf_ast *node, size_t side)
{
    const size_t count = gf_ssa_slot_count(b, node->type);
    const size_t first = b->state.count - count;
    gf_ssa *decided = gf_ssa_constant(b->graph, GF_TYPE_BOOL, side == 0);
    gf_ssa **values = node->kind == GF_AST_CONDITIONAL
                          ? gf_ssa_evaluate(b, node->child[side + 1])
                      : side == (node->op == GF_OP_OR)
                          ? gf_ssa_evaluate(b, node->child[1])
                          : &decided;
    for (size_t i = 0; i < count; i++)
        b->state.slots[first + i] = values[i];
}

static gf_ssa **choose(gf_ssa_builder *b, const gf_ast *node)
{
    gf_ssa *condition = *gf_ssa_evaluate(b, node->child[0]);
    const size_t first = gf_ssa_push(b, node->type, NULL);
    gf_ssa_branch(b, condition, node, evaluate_side);
    gf_ssa **values = gf_ssa_array(b, b->state.count - first);
    for (size_t i = first; i < b->state.count; i++)
        values[i - first] = b->state.slots[i];
    b->state.count = first;
    return values;
}

/* gf_divisor() tests its argument only to leave a constant visible. */
static void drop_divisor_test(gf_ssa **result, gf_ssa *const *argument,
                              size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!argument[i]->literal && result[i]->kind == GF_SSA_SELECT &&
            result[i]->operand[2] == argument[i])
            result[i] = result[i]->operand[1];
    }
}

static gf_ssa **inline_call(gf_ssa_builder *b, const gf_ast *call)
{
    gf_arena *arena = b->graph->unit->arena;
    const gf_ast *function = call->symbol->definition;
    location *places = GF_NEW_ARRAY(arena, location, call->count + 1);
    gf_ssa ***arguments = GF_NEW_ARRAY(arena, gf_ssa **, call->count + 1);
    for (size_t i = 0; i < call->count; i++) {
        const gf_symbol *parameter = function->child[i]->symbol;
        if (!gf_type_equals(parameter->type, call->child[i]->type))
            gf_ssa_refuse(b);
        if (gf_ast_writes(call, i))
            places[i] = locate(b, call->child[i]);
        else
            arguments[i] = gf_ssa_evaluate(b, call->child[i]);
        if (parameter->qualifiers.storage == GF_STORAGE_INOUT)
            arguments[i] = load(b, places[i]);
    }
    const size_t top = b->state.count;
    for (size_t i = 0; i < call->count; i++)
        function->child[i]->symbol->offset =
            gf_ssa_push(b, call->child[i]->type, arguments[i]);
    gf_ssa **result = gf_ssa_run_function(b, function);
    for (size_t i = 0; i < call->count; i++)
        store(b, places[i],
              &b->state.slots[function->child[i]->symbol->offset]);
    b->state.count = top;
    if (call->symbol->library &&
        gf_text_equals(call->symbol->name, "gf_divisor"))
        drop_divisor_test(result, arguments[0], call->type->components);
    return result;
}

static gf_ssa **evaluate(gf_ssa_builder *b, const gf_ast *node)
{
    const size_t count = gf_ssa_slot_count(b, node->type);
    if (node->value.components && !node->value.approximate &&
        gf_type_is_numeric(node->type)) {
        gf_ssa **values = gf_ssa_array(b, count);
        for (size_t i = 0; i < count; i++)
            values[i] = gf_ssa_constant(b->graph, node->type->kind,
                                        node->value.components[i]);
        return values;
    }
    if (is_place(node))
        return read_place(b, node);
    if (node->kind == GF_AST_VARIABLE && is_settled(node->symbol))
        return gf_ssa_evaluate(b, node->symbol->definition->child[0]);
    if (node->kind == GF_AST_VARIABLE || gf_ast_selects(node))
        return load(b, locate(b, node));
    if (node->kind == GF_AST_ASSIGN || node->op >= GF_OP_PRE_INCREMENT)
        return assign(b, node);
    if (node->kind == GF_AST_CONDITIONAL || node->op == GF_OP_AND ||
        node->op == GF_OP_OR)
        return choose(b, node);
    if (node->kind == GF_AST_CALL && !node->symbol->built_in)
        return inline_call(b, node);
    if (node->kind == GF_AST_LITERAL)
        gf_ssa_refuse(b);
    gf_ssa ***operands =
        GF_NEW_ARRAY(b->graph->unit->arena, gf_ssa **, node->count + 1);
    for (size_t i = 0; i < node->count; i++)
        operands[i] = gf_ssa_evaluate(b, node->child[i]);
    return node->kind == GF_AST_SEQUENCE
               ? operands[node->count ? node->count - 1 : 0]
               : gf_ssa_operate(b, node, operands);
}

gf_ssa **gf_ssa_evaluate(gf_ssa_builder *b, const gf_ast *node)
{
    if (++b->depth > MAX_DEPTH)
        gf_ssa_refuse(b);
    gf_ssa **values = evaluate(b, node);
    b->depth--;
    return values;
}
