#include "glsl/passes/instrument/facts.h"

#include "base/text.h"

#include <stdlib.h>

/* A range is widened once it has grown in this many rounds. Long chains of
 * variables could take a round each, so in the end everything is given up. */
enum { PATIENCE = 4, MAX_ROUNDS = 200 };

typedef struct {
    gf_fact fact;
    int growths, last_growth;
} record;

typedef struct {
    const gf_ast *node;
    const gf_hazard *hazard;
} mark;

struct gf_facts {
    gf_pass_context *context;
    record *records; /* by symbol */
    size_t record_count;
    GF_LIST(mark) marks; /* in the order of their nodes' addresses */
    gf_symbol *function;
    int round;
    bool changed, decides, has_zero, has_pole;
};

#define NOTHING ((gf_fact){.range = gf_range_all(GF_NO_VALUES)})

static gf_fact evaluate(gf_facts *f, const gf_ast *node);

static bool is_passed(const gf_pass_context *context, const gf_symbol *input)
{
    const gf_instrumentation *out = context->desc->instrumentation;
    const gf_qualifiers *is = &input->qualifiers;
    const gf_symbol *block = input->type->record;
    bool found = false;
    for (size_t i = 0; i < out->passed.count; i++) {
        const gf_varying *output = &out->passed.items[i];
        found |= gf_text_equals(output->name, input->name) ||
                 (is->has_location && is->location == output->location) ||
                 (block && output->block &&
                  gf_text_equals(output->block, block->name));
    }
    return found && is->storage == GF_STORAGE_IN &&
           context->unit->stage == GF_STAGE_FRAGMENT;
}

static gf_range range_of_input(const gf_facts *f, const gf_symbol *variable)
{
    const gf_instrumentation *out = f->context->desc->instrumentation;
    if (gf_text_equals(variable->name, "gl_FragCoord"))
        return gf_range_all((gf_interval){0, 1 << 16});
    for (size_t i = 0; i < out->ranges.count; i++) {
        const gf_uniform_range *known = &out->ranges.items[i];
        if (variable->qualifiers.storage != GF_STORAGE_UNIFORM ||
            !gf_text_equals(known->name, variable->name))
            continue;
        gf_range range = {0};
        for (int row = 0; row < 4; row++)
            range.row[row] = (gf_interval){known->low[row], known->high[row]};
        return gf_range_fit(variable->type, range);
    }
    return gf_range_unknown(variable->type);
}

gf_fact gf_facts_of(const gf_facts *facts, const gf_symbol *symbol)
{
    if (!gf_is_tracked(symbol) || symbol->id >= facts->record_count) {
        const bool passed = is_passed(facts->context, symbol);
        return (gf_fact){range_of_input(facts, symbol), passed, passed,
                         GF_ALL_ROWS};
    }
    if (facts->round < MAX_ROUNDS)
        return facts->records[symbol->id].fact;
    gf_fact any = {gf_range_all((gf_interval){-INFINITY, INFINITY}), true, true,
                   GF_ALL_ROWS};
    any.range.nan = true;
    return any;
}

/* Adding a modest number to these changes nothing, so sums settle on them. */
static double widen(double bound)
{
    static const double steps[] = {0, 1, 0x1p40, 0x1p60};
    for (size_t i = 0; i < GF_COUNT(steps); i++) {
        if (bound <= steps[i])
            return steps[i];
    }
    return INFINITY;
}

static void join_flags(gf_fact *into, const gf_fact *other)
{
    into->wrong |= other->wrong;
    into->hidden |= other->hidden;
    into->range.nan |= other->range.nan;
}

static void join(gf_facts *f, const gf_symbol *symbol, gf_fact value)
{
    if (!symbol || !gf_is_tracked(symbol) || symbol->id >= f->record_count ||
        f->round >= MAX_ROUNDS)
        return;
    record *r = &f->records[symbol->id];
    const gf_fact before = r->fact;
    join_flags(&r->fact, &value);
    r->fact.spared |= value.spared;
    bool grew = false;
    for (int i = 0; i < 4; i++) {
        const gf_interval more = value.range.row[i];
        gf_interval *known = &r->fact.range.row[i];
        const bool widens = r->growths > PATIENCE;
        grew |= more.low < known->low || more.high > known->high;
        if (more.low < known->low)
            known->low = widens ? -widen(-more.low) : more.low;
        if (more.high > known->high)
            known->high = widens ? widen(more.high) : more.high;
    }
    if (grew && r->last_growth != f->round) {
        r->growths++;
        r->last_growth = f->round;
    }
    f->changed |= grew || before.wrong != r->fact.wrong ||
                  before.hidden != r->fact.hidden ||
                  before.spared != r->fact.spared ||
                  before.range.nan != r->fact.range.nan;
}

static void add_hazard(gf_facts *f, const gf_ast *node, const gf_hazard *hazard,
                       gf_fact *result)
{
    const bool is_nan = hazard->kind >= GF_HAZARD_DOMAIN;
    if (is_nan ? !gf_checks_nan(f->context)
               : f->context->web && hazard->kind != GF_HAZARD_ALWAYS)
        return;
    *GF_PUSH(f->context->unit->arena, &f->marks) = (mark){node, hazard};
    result->wrong = true;
    result->hidden |= hazard->kind != GF_HAZARD_GIVES_NAN;
    result->range.nan |= is_nan;
}

static bool keeps_nan(const gf_ast *node)
{
    return node->type->kind >= GF_TYPE_FLOAT &&
           (node->kind != GF_AST_CALL ||
            gf_ast_calls(node, "abs dot cross length normalize mix"));
}

static bool is_zero(const gf_range *range)
{
    const gf_interval hull = gf_range_hull(range);
    return hull.low == 0 && hull.high == 0;
}

static gf_range select_range(const gf_ast *node, const gf_range x[3])
{
    gf_range result = x[0];
    for (size_t i = 0; node->kind == GF_AST_SWIZZLE && node->text[i]; i++)
        result.row[i] = x[0].row[gf_swizzle_index(node->text[i])];
    for (int i = 0; node->kind == GF_AST_CONDITIONAL && i < 4; i++)
        result.row[i] = gf_interval_hull(x[1].row[i], x[2].row[i]);
    return node->kind == GF_AST_INDEX ? gf_range_all(gf_range_hull(&x[0]))
                                      : result;
}

static bool may_be_nan(const gf_fact *fact)
{
    return fact->wrong || fact->range.nan;
}

/* `inherited` has the rows that any operand spares. */
static unsigned find_spared(const gf_ast *node, unsigned inherited,
                            bool makes_nan)
{
    if (gf_type_is_scalar(node->type) || gf_ast_calls(node, "normalize"))
        return 0;
    unsigned spared = 0;
    for (size_t i = 0; node->kind == GF_AST_SWIZZLE && node->text[i]; i++)
        spared |= (inherited >> gf_swizzle_index(node->text[i]) & 1) << i;
    if (node->kind == GF_AST_SWIZZLE)
        return spared;
    bool by_row = !makes_nan &&
                  (node->kind == GF_AST_UNARY || node->kind == GF_AST_BINARY);
    for (size_t i = 0; i < node->count; i++)
        by_row &= gf_type_is_flat(node->child[i]->type);
    return by_row ? inherited : GF_ALL_ROWS;
}

static bool is_pole(const gf_ast *node, const gf_range *result)
{
    const gf_interval hull = gf_range_hull(result);
    return hull.low <= hull.high && isinf(hull.high - hull.low) &&
           (node->op == GF_OP_DIVIDE ||
            (node->kind == GF_AST_CALL &&
             !gf_ast_calls(node,
                           "length distance dot cross min max clamp abs mix")));
}

static gf_fact evaluate_operation(gf_facts *f, const gf_ast *node)
{
    gf_fact result = NOTHING;
    gf_range x[3] = {0};
    for (size_t i = 0; i < node->count; i++) {
        const gf_fact operand = evaluate(f, node->child[i]);
        join_flags(&result, &operand);
        result.hidden |=
            operand.wrong && node->child[i]->type->kind < GF_TYPE_FLOAT;
        result.spared |= may_be_nan(&operand) ? operand.spared : 0;
        if (i < 3)
            x[i] = operand.range;
    }
    const bool inherits_nan = result.range.nan;
    result.range = gf_ast_selects(node) || node->kind == GF_AST_CONDITIONAL
                       ? select_range(node, x)
                       : gf_range_apply(node, x);
    const gf_hazard *hazard = gf_hazard_find(node, x);
    if (hazard)
        add_hazard(f, node, hazard, &result);
    /* With the operands of a NaN unknown, it may be the first of several. */
    if (!hazard && result.range.nan && !gf_ast_selects(node) &&
        node->kind != GF_AST_CONDITIONAL && gf_type_is_flat(node->type) &&
        node->type->kind == GF_TYPE_FLOAT &&
        f->context->desc->instrumentation->mode == GF_INSTRUMENT_EXPLAIN_NAN)
        add_hazard(f, node, &gf_nan_hazard, &result);
    result.spared =
        find_spared(node, result.spared, hazard || result.range.nan);
    f->has_pole |= is_pole(node, &result.range);
    result.range.nan |= inherits_nan;
    result.hidden |= result.wrong && !keeps_nan(node);
    result.wrong &= !gf_tests_for_nan(node);
    return result;
}

static gf_fact evaluate_constructor(gf_facts *f, const gf_ast *node)
{
    const bool flat = gf_type_is_flat(node->type);
    /* A matrix may be filled up from the identity. */
    gf_fact result = {.range = gf_range_all(node->type->columns > 1
                                                ? (gf_interval){0, 1}
                                                : GF_NO_VALUES)};
    size_t filled = 0;
    for (size_t i = 0; i < node->count; i++) {
        const gf_fact part = evaluate(f, node->child[i]);
        const size_t count =
            node->count == 1 ? 4 : node->child[i]->type->components;
        join_flags(&result, &part);
        if (may_be_nan(&part))
            result.spared |= flat && gf_type_is_flat(node->child[i]->type)
                                 ? (~(((1U << count) - 1) << filled) |
                                    part.spared << filled) &
                                       GF_ALL_ROWS
                                 : GF_ALL_ROWS;
        for (size_t k = 0; flat && k < count && filled < 4; k++)
            result.range.row[filled++] = part.range.row[k];
        if (!flat)
            result.range.row[0] = gf_interval_hull(result.range.row[0],
                                                   gf_range_hull(&part.range));
    }
    result.hidden |= result.wrong && !keeps_nan(node);
    return result;
}

static void assign(gf_facts *f, const gf_ast *place, gf_fact value)
{
    for (; gf_ast_selects(place); place = place->child[0]) {
        const gf_range part = value.range;
        const bool nan = part.nan;
        value.range =
            gf_range_all(place->kind == GF_AST_SWIZZLE ? GF_NO_VALUES
                                                       : gf_range_hull(&part));
        for (size_t i = 0; place->kind == GF_AST_SWIZZLE && place->text[i]; i++)
            value.range.row[gf_swizzle_index(place->text[i])] = part.row[i];
        for (int i = place->child[0]->type->rows;
             place->kind == GF_AST_SWIZZLE && i < 4; i++)
            value.range.row[i] = value.range.row[i - 1];
        value.range.nan = nan;
        value.spared = GF_ALL_ROWS;
        if (place->kind != GF_AST_INDEX || !place->type->components)
            continue;
        gf_fact subscript = evaluate(f, place->child[1]);
        const gf_hazard *hazard =
            gf_hazard_find(place, (gf_range[3]){[1] = subscript.range});
        if (hazard)
            add_hazard(f, place, hazard, &subscript);
        f->decides |= subscript.wrong;
    }
    join(f, gf_ast_variable(place), value);
}

static gf_fact evaluate_call(gf_facts *f, const gf_ast *call)
{
    const gf_symbol *callee = call->symbol;
    gf_fact result =
        callee->built_in ? evaluate_operation(f, call) : gf_facts_of(f, callee);
    for (size_t i = 0; i < callee->members.count; i++) {
        const gf_symbol *parameter = callee->members.items[i];
        if (!callee->built_in &&
            parameter->qualifiers.storage != GF_STORAGE_OUT)
            join(f, parameter, evaluate(f, call->child[i]));
        if (gf_ast_writes(call, i))
            assign(f, call->child[i],
                   callee->built_in
                       ? (gf_fact){gf_range_unknown(parameter->type),
                                   result.wrong, result.wrong, GF_ALL_ROWS}
                       : gf_facts_of(f, parameter));
    }
    return result;
}

/* The text or a loop's limits may tell more. */
static void narrow(const gf_ast *node, gf_fact *fact)
{
    if (node->kind == GF_AST_VARIABLE && gf_type_is_integer(node->type)) {
        const gf_interval counted = gf_interval_of(node);
        if (isfinite(counted.low))
            fact->range = gf_range_all(counted);
    }
    gf_induction loop;
    for (const gf_ast *at = node->kind == GF_AST_VARIABLE &&
                                    node->type == GF_SCALAR(FLOAT) &&
                                    node->symbol->writes == 1
                                ? gf_loop_around(node)
                                : NULL;
         at; at = gf_loop_around(at)) {
        if (gf_loop_induction(at, &loop) && loop.counter == node->symbol &&
            gf_ast_contains(gf_ast_body(at), node))
            fact->range = gf_range_all((gf_interval){
                fmin(loop.start, loop.limit), fmax(loop.start, loop.limit)});
    }
    const double *known = node->value.components;
    for (int i = 0; known && !node->value.approximate &&
                    gf_type_is_flat(node->type) && i < node->type->rows;
         i++) {
        if (!isnan(known[i]))
            fact->range.row[i] = (gf_interval){known[i], known[i]};
    }
}

/* Tells whether a zero here could make a whole vector zero. */
static bool may_cancel(const gf_ast *zero)
{
    const gf_ast *user = zero->parent;
    if (user->kind == GF_AST_CONSTRUCT || user->type->kind == GF_TYPE_BOOL)
        return false;
    /* An integer that starts at zero is a counter. */
    return zero->type->kind >= GF_TYPE_FLOAT || user->kind != GF_AST_DECLARE;
}

static gf_fact evaluate(gf_facts *f, const gf_ast *node)
{
    gf_fact fact = {.range = gf_range_unknown(node->type)};
    if (node->kind == GF_AST_CALL && node->type->kind)
        fact = evaluate_call(f, node);
    else if (!gf_is_followed(node))
        return fact;
    else if (node->kind == GF_AST_VARIABLE)
        fact = gf_facts_of(f, node->symbol);
    else if (node->kind == GF_AST_CONSTRUCT)
        fact = evaluate_constructor(f, node);
    else if (node->kind == GF_AST_SEQUENCE)
        fact = evaluate(f, node->child[node->count - 1]);
    else if (node->kind != GF_AST_LITERAL)
        fact = evaluate_operation(f, node);
    narrow(node, &fact);
    fact.range = gf_range_fit(node->type, fact.range);
    f->has_zero |= node->type->kind != GF_TYPE_BOOL && is_zero(&fact.range) &&
                   may_cancel(node);
    return fact;
}

static void join_unset(gf_facts *f, const gf_symbol *symbol)
{
    const bool wrong = !f->context->web;
    if (symbol && gf_starts_unset(symbol))
        join(f, symbol,
             (gf_fact){gf_range_all((gf_interval){0, 0}), wrong,
                       .hidden = wrong});
}

static void decide(gf_facts *f, const gf_ast *node)
{
    gf_dependents dependents;
    if (!evaluate(f, node->child[0]).wrong)
        return;
    const gf_fact wrong = {gf_range_all(GF_NO_VALUES), true, .hidden = true};
    const gf_symbols *parameters = &f->function->members;
    if (gf_find_dependents(node, &dependents)) {
        for (size_t i = 0; i < dependents.count; i++)
            join(f, gf_ast_variable(dependents.places[i]), wrong);
    } else if (gf_is_self_contained(f->context->unit, f->function)) {
        join(f, f->function, wrong);
        for (size_t i = 0; i < parameters->count; i++) {
            if (parameters->items[i]->qualifiers.storage >= GF_STORAGE_OUT)
                join(f, parameters->items[i], wrong);
        }
    } else {
        f->decides = true;
    }
}

static gf_fact step(gf_facts *f, const gf_ast *node)
{
    const bool rises =
        node->op == GF_OP_PRE_INCREMENT || node->op == GF_OP_POST_INCREMENT;
    gf_fact fact = evaluate(f, node->child[0]);
    for (int i = 0; i < 4; i++) {
        fact.range.row[i].low += rises ? 1 : -1;
        fact.range.row[i].high += rises ? 1 : -1;
    }
    return fact;
}

static void run(gf_facts *f, const gf_ast *node)
{
    size_t first = node->count; /* of the children that are statements */
    if (node->kind == GF_AST_ASSIGN) {
        assign(f, node->child[0], evaluate(f, node->child[1]));
    } else if (node->op >= GF_OP_PRE_INCREMENT) {
        assign(f, node->child[0], step(f, node));
    } else if (node->kind == GF_AST_CALL) {
        evaluate(f, node);
    } else if (node->kind == GF_AST_DECLARE || node->kind == GF_AST_RETURN) {
        gf_symbol *symbol = node->symbol ? node->symbol : f->function;
        if (node->count)
            join(f, symbol, evaluate(f, node->child[0]));
        join_unset(f, symbol);
    } else if (node->kind >= GF_AST_IF && node->kind <= GF_AST_SWITCH) {
        decide(f, node);
        first = 1;
    } else if (node->kind == GF_AST_FUNCTION) {
        f->function = node->symbol;
        join_unset(f, node->symbol);
        first = 0;
    } else if (node->kind == GF_AST_RECORD) {
        for (size_t i = 0; i < node->symbol->members.count; i++)
            join_unset(f, node->symbol->members.items[i]);
    } else if (node->kind == GF_AST_BLOCK || node->kind == GF_AST_SEQUENCE) {
        first = 0;
    }
    for (size_t i = first; i < node->count; i++)
        run(f, node->child[i]);
}

static int compare_marks(const void *a, const void *b)
{
    const uintptr_t x = (uintptr_t)((const mark *)a)->node,
                    y = (uintptr_t)((const mark *)b)->node;
    return (x > y) - (x < y);
}

gf_facts *gf_facts_find(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    gf_facts *f = GF_NEW(unit->arena, gf_facts);
    *f = (gf_facts){
        context, GF_NEW_ARRAY(unit->arena, record, unit->symbol_count),
        unit->symbol_count, .function = unit->main, .changed = true};
    for (size_t i = 0; i < f->record_count; i++)
        f->records[i].fact = NOTHING;
    const size_t count = unit->root->count;
    while (f->changed) {
        f->changed = f->decides = f->has_zero = f->has_pole = false;
        f->marks.count = 0;
        f->round++;
        /* Arguments travel up the file, and results down. */
        for (size_t i = 0; i < count; i++)
            run(f, unit->root->child[f->round % 2 ? i : count - 1 - i]);
    }
    if (f->marks.count)
        qsort(f->marks.items, f->marks.count, sizeof(mark), compare_marks);
    return f;
}

const gf_hazard *gf_facts_hazard(const gf_facts *facts, const gf_ast *node)
{
    const mark *found =
        facts->marks.count
            ? bsearch(&(mark){.node = node}, facts->marks.items,
                      facts->marks.count, sizeof(mark), compare_marks)
            : NULL;
    return found ? found->hazard : NULL;
}

bool gf_facts_may_store_nan(const gf_facts *facts, const gf_ast *node)
{
    gf_facts scratch = *facts;
    scratch.marks.items = NULL;
    scratch.marks.count = scratch.marks.capacity = 0;
    const gf_fact fact = evaluate(&scratch, node);
    return gf_checks_nan(facts->context) && may_be_nan(&fact);
}

bool gf_facts_have_zero(const gf_facts *facts)
{
    return facts->has_zero;
}

bool gf_facts_have_pole(const gf_facts *facts)
{
    return facts->has_pole;
}

bool gf_facts_may_decide(const gf_facts *facts)
{
    return facts->decides;
}
