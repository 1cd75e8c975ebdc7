/* Branches, jumps and loops. */
#include "glsl/passes/optimise/ssa_builder.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SLOTS = 2048,
    MAX_STEPS = 1000000,
    MAX_DEPTH = 400,
    /* Mesa's limits in our units, so that the same constants are folded. */
    MAX_UNROLLED = 32,
    MAX_UNROLLED_SIZE = 1300,
    MAX_FLATTENED_SIZE = 8, /* of a branch that it turns into selects */
    /* Where that keeps an array in registers. */
    MAX_FORCED = 64,
    MAX_FORCED_SIZE = 12000,
};

static void run(gf_ssa_builder *b, const gf_ast *node);

_Noreturn void gf_ssa_refuse(const gf_ssa_builder *b)
{
    longjmp(*b->refusal, 1);
}

void gf_ssa_spend(gf_ssa_builder *b, size_t steps)
{
    b->steps += steps;
    if (b->steps + b->graph->values.count > MAX_STEPS)
        gf_ssa_refuse(b);
}

size_t gf_ssa_slot_count(const gf_ssa_builder *b, const gf_type *type)
{
    if (type->kind == GF_TYPE_OPAQUE || type->kind == GF_TYPE_VOID)
        return type->kind == GF_TYPE_OPAQUE;
    if (!type->components || type->components > MAX_SLOTS ||
        type->kind == GF_TYPE_DOUBLE)
        gf_ssa_refuse(b);
    return type->components;
}

static void push_undefined(gf_ssa_builder *b, const gf_type *type)
{
    for (int i = 0; i < type->length; i++)
        push_undefined(b, type->element);
    for (size_t i = 0; type->record && i < type->record->members.count; i++)
        push_undefined(b, type->record->members.items[i]->type);
    if (type->kind == GF_TYPE_OPAQUE)
        gf_ssa_refuse(b);
    for (size_t i = 0; gf_type_is_numeric(type) && i < type->components; i++)
        b->state.slots[b->state.count++] =
            gf_ssa_make(b->graph,
                        (gf_ssa){GF_SSA_UNDEFINED,
                                 .type = gf_type_numeric(type->kind, 1, 1)},
                        NULL, 0);
}

size_t gf_ssa_push(gf_ssa_builder *b, const gf_type *type,
                   gf_ssa *const *values)
{
    const size_t first = b->state.count, count = gf_ssa_slot_count(b, type);
    if (first + count > MAX_SLOTS)
        gf_ssa_refuse(b);
    gf_ssa_spend(b, count / 8);
    if (!values)
        push_undefined(b, type);
    for (size_t i = 0; values && i < count; i++)
        b->state.slots[b->state.count++] = values[i];
    return first;
}

static gf_ssa *truth(gf_ssa_builder *b, bool holds)
{
    return gf_ssa_constant(b->graph, GF_TYPE_BOOL, holds);
}

static gf_ssa_state save(gf_ssa_builder *b, size_t count)
{
    const gf_ssa_state saved = {b->state.path, gf_ssa_array(b, count), count};
    memcpy((void *)saved.slots, (void *)b->state.slots,
           count * sizeof(gf_ssa *));
    return saved;
}

static void restore(gf_ssa_builder *b, const gf_ssa_state *saved)
{
    b->state.path = saved->path;
    b->state.count = saved->count;
    if (saved->path)
        memcpy((void *)b->state.slots, (void *)saved->slots,
               saved->count * sizeof(gf_ssa *));
}

static gf_ssa_state new_label(const gf_ssa_builder *b)
{
    return (gf_ssa_state){.count = b->state.count};
}

/* Takes in the pixels of another state, which are those of `condition`. */
static void join(gf_ssa_builder *b, const gf_ssa_state *other,
                 gf_ssa *condition, bool in_registers)
{
    if (!b->state.path) {
        restore(b, other);
    } else if (other->path) {
        b->graph->in_registers = in_registers;
        for (size_t i = 0; i < other->count; i++)
            b->state.slots[i] = gf_ssa_select(
                b->graph, condition, other->slots[i], b->state.slots[i]);
        b->graph->in_registers = false;
        b->state.path = gf_ssa_or(b->graph, other->path, b->state.path);
    }
    b->state.count = other->count;
}

static void arrive(gf_ssa_builder *b, const gf_ssa_state *label)
{
    join(b, label, label->path, true);
}

static void jump(gf_ssa_builder *b, gf_ssa_state *label)
{
    const size_t count = b->state.count;
    if (!label)
        gf_ssa_refuse(b);
    arrive(b, label);
    *label = save(b, label->count);
    b->state.path = NULL;
    b->state.count = count;
}

void gf_ssa_branch(gf_ssa_builder *b, gf_ssa *condition, const gf_ast *node,
                   gf_ssa_side *side)
{
    const size_t count = b->state.count;
    if (condition->kind == GF_SSA_CONSTANT) {
        side(b, node, condition->number == 0);
        b->state.count = count;
        return;
    }
    const gf_ssa_state before = save(b, count);
    gf_ssa *paths[] = {
        gf_ssa_and(b->graph, before.path, condition),
        gf_ssa_and(b->graph, before.path, gf_ssa_not(b->graph, condition))};
    const double size = b->graph->size;
    b->state.path = paths[0];
    side(b, node, 0);
    const gf_ssa_state first = save(b, count);
    restore(b, &before);
    b->state.path = paths[1];
    side(b, node, 1);
    const bool whole = first.path == paths[0] && b->state.path == paths[1];
    join(b, &first, condition, b->graph->size > size + MAX_FLATTENED_SIZE);
    if (whole)
        b->state.path = before.path;
}

/* Code that no jump leaves can have paths of its own. */
typedef struct {
    gf_ssa *path, *outer_path;
} saved_paths;

static saved_paths isolate(gf_ssa_builder *b)
{
    const saved_paths saved = {b->state.path, b->outer_path};
    b->outer_path = gf_ssa_and(b->graph, b->outer_path, b->state.path);
    b->state.path = truth(b, true);
    return saved;
}

static void rejoin(gf_ssa_builder *b, saved_paths saved)
{
    if (!b->state.path)
        gf_ssa_refuse(b); /* it never ends */
    b->state.path = saved.path;
    b->outer_path = saved.outer_path;
}

gf_ssa **gf_ssa_run_function(gf_ssa_builder *b, const gf_ast *function)
{
    const gf_type *type = function->symbol->type;
    const gf_ssa_jumps outer = b->jumps;
    const saved_paths paths = isolate(b);
    const size_t flag = gf_ssa_push(b, GF_SCALAR(BOOL), NULL);
    b->state.slots[flag] = truth(b, false);
    gf_ssa_push(b, type, NULL);
    gf_ssa_state end = new_label(b);
    b->jumps = (gf_ssa_jumps){.at_return = &end, .returned = flag};
    /* The driver is to report a missing `return`. */
    if (type->components &&
        !(gf_ast_body(function)->effects.flags & GF_EFFECT_RETURN))
        gf_ssa_refuse(b);
    run(b, gf_ast_body(function));
    arrive(b, &end);
    rejoin(b, paths);
    b->jumps = outer;
    gf_ssa **result = gf_ssa_array(b, type->components);
    for (size_t i = 0; i < type->components; i++)
        result[i] = b->state.slots[flag + 1 + i];
    b->state.count = flag;
    return result;
}

/* A rolled loop has one exit, so it is left first, with a flag set. */
static void return_side(gf_ssa_builder *b, const gf_ast *node, size_t side)
{
    (void)node;
    b->state.slots[b->jumps.returned] = truth(b, side == 0 && b->jumps.at_exit);
    if (side == 0)
        jump(b, b->jumps.at_exit ? b->jumps.at_exit : b->jumps.at_return);
}

static void run_return(gf_ssa_builder *b, const gf_ast *node)
{
    gf_ssa **values = node->count ? gf_ssa_evaluate(b, node->child[0]) : NULL;
    for (size_t i = 0; values && i < node->child[0]->type->components; i++)
        b->state.slots[b->jumps.returned + 1 + i] = values[i];
    return_side(b, node, 0);
}

static void if_side(gf_ssa_builder *b, const gf_ast *node, size_t side)
{
    run(b, node->child[side + 1]);
}

static void test_side(gf_ssa_builder *b, const gf_ast *node, size_t side)
{
    (void)node;
    if (side == 1)
        jump(b, b->jumps.at_break);
}

/* The body and the step. */
static void run_iteration(gf_ssa_builder *b, const gf_ast *node,
                          gf_ssa_state *exit)
{
    const gf_ssa_jumps outer = b->jumps;
    gf_ssa_state next = new_label(b);
    b->jumps.at_break = exit;
    b->jumps.at_continue = &next;
    gf_ssa *path = b->state.path;
    run(b, gf_ast_body(node));
    arrive(b, &next);
    if (b->state.path && !(gf_ast_body(node)->effects.flags &
                           (GF_EFFECT_BREAK | GF_EFFECT_RETURN)))
        b->state.path = path;
    if (b->state.path)
        run(b, node->child[1]);
    b->jumps = outer;
}

double gf_ssa_likely_iterations(const gf_ast *node)
{
    gf_induction loop;
    const bool counted = gf_loop_induction(node, &loop);
    const double most = counted ? fmin(loop.iterations, 1000) : 24;
    const bool leaves =
        (counted && !loop.alone) ||
        gf_ast_body(node)->effects.flags & (GF_EFFECT_BREAK | GF_EFFECT_RETURN);
    return fmax(leaves ? fmin(most, 4 * sqrt(most)) : most, 1);
}

/* Runs one iteration with a PHI in each slot that is `carried`. Returns NULL if
 * it changes others, which are then carried too. */
static gf_ssa_loop *try_loop(gf_ssa_builder *b, const gf_ast *node,
                             bool *carried, gf_ssa_state *exit)
{
    gf_arena *arena = b->graph->unit->arena;
    gf_ssa_loop *loop = GF_NEW(arena, gf_ssa_loop);
    *loop = (gf_ssa_loop){b->graph->loop,
                          b->graph->loop ? b->graph->loop->depth + 1 : 1,
                          .iterations = gf_ssa_likely_iterations(node)};
    if (loop->depth > GF_SSA_MAX_LOOP_DEPTH)
        gf_ssa_refuse(b);
    for (size_t i = 0; i < b->state.count; i++) {
        gf_ssa **slot = &b->state.slots[i];
        if (carried[i])
            *GF_PUSH(arena, &loop->phis) = *slot = gf_ssa_make(
                b->graph,
                (gf_ssa){GF_SSA_PHI, .type = (*slot)->type, .loop = loop},
                GF_SSAS(*slot, *slot));
    }
    b->outer_path = b->state.path = truth(b, true);
    const gf_ssa_state start = save(b, b->state.count);
    const gf_ssa_jumps outer = b->jumps;
    *exit = new_label(b);
    b->graph->loop = loop;
    b->jumps.at_break = b->jumps.at_exit = exit;
    run_iteration(b, node, exit);
    if (b->state.path)
        gf_ssa_branch(b, *gf_ssa_evaluate(b, node->child[0]), node, test_side);
    b->jumps = outer;
    b->graph->loop = loop->parent;
    bool stable = true;
    for (size_t i = 0; b->state.path && i < start.count; i++) {
        if (carried[i])
            start.slots[i]->operand[1] = b->state.slots[i];
        else if (b->state.slots[i] != start.slots[i])
            stable = !(carried[i] = true);
    }
    return stable ? loop : NULL;
}

/* The test is made before the loop and at its end. llvmpipe would run the whole
 * body once more, with every lane off, after a test at its start. */
static void roll_side(gf_ssa_builder *b, const gf_ast *node, size_t side)
{
    if (side == 1)
        return;
    gf_ssa_graph *graph = b->graph;
    const saved_paths paths = isolate(b);
    gf_ssa *entered = b->outer_path;
    const gf_ssa_state before = save(b, b->state.count);
    const double size = graph->size;
    bool *carried = GF_NEW_ARRAY(graph->unit->arena, bool, before.count);
    gf_ssa_state exit;
    gf_ssa_loop *loop;
    while (!(loop = try_loop(b, node, carried, &exit))) {
        restore(b, &before);
        graph->size = size;
    }
    loop->value = gf_ssa_make(
        graph,
        (gf_ssa){GF_SSA_LOOP, .type = &gf_type_void, .loop = b->graph->loop,
                 .body = loop},
        GF_SSAS(entered, b->state.path ? b->state.path : truth(b, false)));
    restore(b, &exit);
    rejoin(b, paths);
    for (size_t i = 0; i < exit.count; i++) {
        gf_ssa **slot = &b->state.slots[i];
        if ((*slot)->loop == loop)
            *slot = gf_ssa_make(graph,
                                (gf_ssa){GF_SSA_RESULT, .type = (*slot)->type,
                                         .loop = b->graph->loop},
                                GF_SSAS(loop->value, *slot));
    }
    b->loops++;
    if (node->effects.flags & GF_EFFECT_RETURN)
        gf_ssa_branch(b, b->state.slots[b->jumps.returned], node, return_side);
}

static bool unroll(gf_ssa_builder *b, const gf_ast *node, int most,
                   double largest)
{
    const size_t loops = b->loops;
    const double limit = b->graph->size + largest;
    gf_ssa_state exit = new_label(b);
    for (int i = 0; b->state.path; i++) {
        const gf_ssa *goes_on = i || node->kind == GF_AST_FOR
                                    ? *gf_ssa_evaluate(b, node->child[0])
                                    : truth(b, true);
        b->state.count = exit.count;
        if (gf_ssa_is(goes_on, 0))
            break;
        if (!gf_ssa_is(goes_on, 1) || i == most)
            return false;
        run_iteration(b, node, &exit);
        if (i && (b->graph->size > limit || b->loops != loops))
            return false;
    }
    arrive(b, &exit);
    return true;
}

/* All that running a loop changes, so that it can be run in another way. */
typedef struct {
    gf_ssa_state state, at_return, at_exit;
    double size;
} checkpoint;

static checkpoint take_checkpoint(gf_ssa_builder *b)
{
    return (checkpoint){save(b, b->state.count), *b->jumps.at_return,
                        b->jumps.at_exit ? *b->jumps.at_exit : new_label(b),
                        b->graph->size};
}

static void roll_back(gf_ssa_builder *b, const checkpoint *to)
{
    restore(b, &to->state);
    *b->jumps.at_return = to->at_return;
    if (b->jumps.at_exit)
        *b->jumps.at_exit = to->at_exit;
    b->graph->size = to->size;
}

static void run_loop(gf_ssa_builder *b, const gf_ast *node)
{
    const checkpoint before = take_checkpoint(b);
    gf_induction counted;
    const bool is_long = gf_loop_induction(node, &counted) &&
                         counted.iterations > MAX_FORCED * 1.1;
    if (!is_long && unroll(b, node, MAX_UNROLLED, MAX_UNROLLED_SIZE))
        return;
    roll_back(b, &before);
    const size_t subscripts = b->dynamic_subscripts;
    gf_ssa_branch(b,
                  node->kind == GF_AST_FOR ? *gf_ssa_evaluate(b, node->child[0])
                                           : truth(b, true),
                  node, roll_side);
    if (is_long || b->dynamic_subscripts == subscripts)
        return;
    const checkpoint rolled = take_checkpoint(b);
    const size_t loops = b->loops, rolled_subscripts = b->dynamic_subscripts;
    roll_back(b, &before);
    if (unroll(b, node, MAX_FORCED, MAX_FORCED_SIZE) &&
        b->dynamic_subscripts == rolled_subscripts) {
        b->loops = loops - 1;
        b->dynamic_subscripts = subscripts;
    } else {
        roll_back(b, &rolled);
    }
}

/* For `default`, `label` has no value. */
static gf_ssa *matches(gf_ssa_builder *b, const gf_ast *body,
                       const gf_ast *label, gf_ssa *selector)
{
    gf_ssa *result = truth(b, false);
    for (size_t i = 0; i < body->count; i++) {
        const gf_ast *one = body->child[i];
        if (one->kind != GF_AST_CASE || !one->count ||
            (label && label->count && one != label))
            continue;
        gf_ssa *value = *gf_ssa_evaluate(b, one->child[0]);
        if (value->type != selector->type || value->kind != GF_SSA_CONSTANT)
            gf_ssa_refuse(b);
        result =
            gf_ssa_or(b->graph, result,
                      gf_ssa_binary(b->graph, GF_OP_EQUAL, selector, value));
    }
    return label && label->count ? result : gf_ssa_not(b->graph, result);
}

static void enter_case(gf_ssa_builder *b, gf_ssa_state before, gf_ssa *chosen)
{
    before.path =
        gf_ssa_is(chosen, 0) ? NULL : gf_ssa_and(b->graph, before.path, chosen);
    join(b, &before, chosen, true);
}

static void run_switch(gf_ssa_builder *b, const gf_ast *node)
{
    const gf_ast *body = gf_ast_body(node);
    gf_ssa *selector = *gf_ssa_evaluate(b, node->child[0]);
    const gf_ssa_state before = save(b, b->state.count);
    gf_ssa_state end = new_label(b), *outer = b->jumps.at_break;
    bool has_default = false;
    b->jumps.at_break = &end;
    b->state.path = NULL;
    for (size_t i = 0; i < body->count; i++) {
        const gf_ast *statement = body->child[i];
        if (statement->kind == GF_AST_CASE) {
            enter_case(b, before, matches(b, body, statement, selector));
            has_default |= !statement->count;
        } else if (b->state.path) {
            run(b, statement);
        }
    }
    if (!has_default)
        enter_case(b, before, matches(b, body, NULL, selector));
    b->jumps.at_break = outer;
    arrive(b, &end);
}

static void run_statement(gf_ssa_builder *b, const gf_ast *node)
{
    switch (node->kind) {
    case GF_AST_BLOCK:
        for (size_t i = 0; b->state.path && i < node->count; i++)
            run(b, node->child[i]);
        break;
    case GF_AST_IF:
        gf_ssa_branch(b, *gf_ssa_evaluate(b, node->child[0]), node, if_side);
        break;
    case GF_AST_FOR:
    case GF_AST_DO:
        run_loop(b, node);
        break;
    case GF_AST_SWITCH:
        run_switch(b, node);
        break;
    case GF_AST_BREAK:
        jump(b, b->jumps.at_break);
        break;
    case GF_AST_CONTINUE:
        jump(b, b->jumps.at_continue);
        break;
    case GF_AST_RETURN:
        run_return(b, node);
        break;
    default:
        if (node->kind >= GF_AST_DECLARE)
            gf_ssa_refuse(b);
        gf_ssa_evaluate(b, node);
    }
}

static void run(gf_ssa_builder *b, const gf_ast *node)
{
    const size_t count = b->state.count;
    gf_ssa_spend(b, 1);
    if (!b->graph->loop && gf_ssa_is(b->outer_path, 1) &&
        gf_ssa_is(b->state.path, 1))
        b->last_converged = b->graph->values.count;
    if (++b->depth > MAX_DEPTH)
        gf_ssa_refuse(b);
    if (node->kind == GF_AST_DECLARE) {
        gf_ssa **values =
            node->count ? gf_ssa_evaluate(b, node->child[0]) : NULL;
        b->state.count = count;
        node->symbol->offset = gf_ssa_push(b, node->symbol->type, values);
    } else if (node->kind > GF_AST_IF && node->kind <= GF_AST_SWITCH &&
               !(node->effects.flags & GF_EFFECT_JUMP)) {
        const saved_paths paths = isolate(b);
        run_statement(b, node);
        rejoin(b, paths);
        b->state.count = count;
    } else {
        run_statement(b, node);
        b->state.count = count;
    }
    b->depth--;
}

static void run_shader(gf_ssa_builder *b)
{
    const gf_unit *unit = b->graph->unit;
    const gf_effects effects = unit->main->effects;
    if (effects.flags & GF_EFFECT_DISCARD ||
        (effects.reads | effects.writes) & GF_EFFECTS_MEMORY)
        gf_ssa_refuse(b);
    b->state.slots = gf_ssa_array(b, MAX_SLOTS);
    b->outer_path = b->state.path = truth(b, true);
    gf_ssa_push(b, gf_type_numeric(GF_TYPE_FLOAT, 4, 1), NULL);
    for (size_t i = 0; i < unit->root->count; i++) {
        const gf_ast *node = unit->root->child[i];
        const gf_symbol *global = node->symbol;
        if (node->kind == GF_AST_QUALIFY || global->built_in)
            gf_ssa_refuse(b);
        if (node->kind == GF_AST_DECLARE && !global->qualifiers.storage &&
            global->uses && (global->writes || !node->count))
            run(b, node);
    }
    gf_ssa_run_function(b, unit->main->definition);
    if (!b->output)
        gf_ssa_refuse(b);
    for (size_t i = 0; i < GF_COUNT(b->graph->color); i++)
        b->graph->color[i] = b->state.slots[i];
}

static bool has_precise_variable(const gf_ast *node)
{
    bool found =
        node->kind == GF_AST_DECLARE && node->symbol->qualifiers.precise;
    for (size_t i = 0; !found && i < node->count; i++)
        found = node->child[i]->kind >= GF_AST_DECLARE &&
                has_precise_variable(node->child[i]);
    return found;
}

bool gf_ssa_build(gf_ssa_graph *graph, const gf_pass_context *context)
{
    jmp_buf refusal;
    *graph =
        (gf_ssa_graph){context->unit, .quirks = context->desc->quirks,
                       .precise = has_precise_variable(context->unit->root)};
    if (setjmp(refusal))
        return false;
    run_shader(&(gf_ssa_builder){graph, context->desc->target.mipmaps,
                                 .refusal = &refusal});
    return true;
}
