/* Definite assignment. Each component of a variable with no initialiser has a
 * bit, which is set where every path has assigned it. Globals come first, so
 * that a function can be summed up for its callers. */
#include "glsl/ast/analysis.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A variable that finds no room counts as unset. */
enum { MAX_GLOBAL_BITS = 1 << 13, MAX_BITS = 1 << 15 };

#define UNTRACKED SIZE_MAX

typedef uint64_t *bit_set;

typedef struct {
    bit_set needs, assigns;
} summary;

typedef struct {
    size_t bits, words, global_words;
    bit_set set;   /* all ones where nothing can run */
    bit_set needs; /* globals that are read before the function assigns them */
    bit_set at_break, at_continue, at_return, at_switch;
    summary *summaries; /* in the order of the unit's functions */
} flow;

/* Components of a variable: a range, or those of it that a swizzle picks. */
typedef struct {
    gf_symbol *variable; /* NULL if there is nothing to follow */
    size_t first, count;
    const char *swizzle;
    bool exact; /* else it is only somewhere among them */
} part;

static void visit(flow *f, const gf_ast *node);

static bit_set copy_of(const flow *f, const uint64_t *bits)
{
    const size_t bytes = f->words * sizeof *bits;
    bit_set copy = gf_memory_require(malloc(bytes + 1));
    return bits ? memcpy(copy, bits, bytes) : memset(copy, 0xFF, bytes);
}

static void meet(const flow *f, bit_set into, const uint64_t *other)
{
    assert(into && other); /* the parser refuses a jump with nowhere to go */
    for (size_t i = 0; i < f->words; i++)
        into[i] &= other[i];
}

static bool lacks_value(const gf_symbol *variable)
{
    const gf_ast *declaration = variable->definition;
    if (!declaration || declaration->count || variable->built_in ||
        !variable->type->components)
        return false;
    const gf_storage storage = variable->qualifiers.storage;
    const bool is_parameter =
        !variable->global && declaration->parent->kind == GF_AST_FUNCTION;
    return storage == GF_STORAGE_OUT ||
           (storage == GF_STORAGE_NONE && !is_parameter);
}

static part whole(gf_symbol *variable)
{
    return lacks_value(variable)
               ? (part){variable, 0, variable->type->components, .exact = true}
               : (part){0};
}

/* Also visits the subscripts, and a base that is no variable. */
static part locate(flow *f, const gf_ast *node)
{
    if (node->kind == GF_AST_VARIABLE)
        return whole(node->symbol);
    if (!gf_ast_selects(node)) {
        visit(f, node);
        return (part){0};
    }
    part found = locate(f, node->child[0]);
    double index = 0;
    if (node->kind == GF_AST_INDEX) {
        visit(f, node->child[1]);
        found.exact &= gf_ast_scalar(node->child[1], &index) && index >= 0 &&
                       index < gf_type_length(node->child[0]->type);
    }
    found.exact &= !found.swizzle;
    if (found.exact && node->kind == GF_AST_SWIZZLE) {
        found.swizzle = node->text;
    } else if (found.exact) {
        found.count = node->type->components;
        found.first +=
            node->symbol ? node->symbol->offset : (size_t)index * found.count;
    }
    return found;
}

static void touch(flow *f, part at, bool assigns)
{
    gf_symbol *variable = at.variable;
    if (!variable || (assigns && !at.exact))
        return;
    if (variable->offset == UNTRACKED) {
        variable->maybe_unset |= !assigns;
        return;
    }
    for (size_t i = 0; i < at.count; i++) {
        const size_t bit = variable->offset + at.first + i;
        const uint64_t mask = (uint64_t)1 << bit % 64;
        if ((at.swizzle && !strchr(at.swizzle, "xyzw"[i])) ||
            f->set[bit / 64] & mask)
            continue;
        if (assigns || variable->global)
            (assigns ? f->set : f->needs)[bit / 64] |= mask;
        else
            variable->maybe_unset = true;
    }
}

static void visit_call(flow *f, const gf_ast *call)
{
    part *outputs = gf_memory_require(calloc(call->count + 1, sizeof *outputs));
    for (size_t i = 0; i < call->count; i++) {
        if (gf_ast_writes(call, i) &&
            call->symbol->members.items[i]->qualifiers.storage ==
                GF_STORAGE_OUT)
            outputs[i] = locate(f, call->child[i]);
        else
            visit(f, call->child[i]);
    }
    const summary *callee = call->symbol->built_in || call->symbol->library
                                ? NULL
                                : &f->summaries[call->symbol->uses - 1];
    for (size_t i = 0; callee && i < f->global_words; i++) {
        f->needs[i] |= callee->needs[i] & ~f->set[i];
        f->set[i] |= callee->assigns[i];
    }
    for (size_t i = 0; i < call->count; i++)
        touch(f, outputs[i], true);
    free(outputs);
}

/* `other` may be NULL. */
static void visit_branches(flow *f, const gf_ast *one, const gf_ast *other)
{
    bit_set before = copy_of(f, f->set);
    visit(f, one);
    bit_set after = f->set;
    f->set = before;
    if (other)
        visit(f, other);
    meet(f, f->set, after);
    free(after);
}

/* "for (int i = 0; i < N; i++) a[i] = ...;" assigns all of an array of N. */
static void note_filled_arrays(flow *f, const gf_ast *body,
                               const gf_induction *loop)
{
    for (size_t i = 0;
         i < body->count && !(body->effects.flags & GF_EFFECT_JUMP); i++) {
        const gf_ast *statement = body->child[i];
        const gf_ast *place = statement->kind == GF_AST_ASSIGN && !statement->op
                                  ? statement->child[0]
                                  : statement;
        if (place != statement && place->kind == GF_AST_INDEX &&
            place->child[1]->kind == GF_AST_VARIABLE &&
            place->child[1]->symbol == loop->counter &&
            place->child[0]->kind == GF_AST_VARIABLE && loop->start == 0 &&
            loop->step == 1 &&
            loop->iterations >= gf_type_length(place->child[0]->type))
            touch(f, whole(place->child[0]->symbol), true);
    }
}

/* Assignments only add bits, so the first iteration is the worst. */
static void visit_loop(flow *f, const gf_ast *loop)
{
    const flow outer = *f;
    f->at_break = copy_of(f, NULL);
    f->at_continue = copy_of(f, NULL);
    gf_induction counted;
    double holds = 0;
    const bool endless = gf_ast_scalar(loop->child[0], &holds) && holds != 0;
    const bool entered = gf_loop_induction(loop, &counted) && counted.alone &&
                         (counted.limit - counted.start) * counted.step > 0;
    if (loop->kind == GF_AST_FOR)
        visit(f, loop->child[0]);
    if (loop->kind == GF_AST_FOR && !endless && !entered)
        meet(f, f->at_break, f->set);
    visit(f, gf_ast_body(loop));
    meet(f, f->set, f->at_continue);
    visit(f, loop->child[loop->kind == GF_AST_FOR]);
    if (entered)
        note_filled_arrays(f, gf_ast_body(loop), &counted);
    if (!endless)
        meet(f, f->at_break, f->set);
    free(f->set);
    free(f->at_continue);
    f->set = f->at_break;
    f->at_break = outer.at_break;
    f->at_continue = outer.at_continue;
}

static void visit_switch(flow *f, const gf_ast *node)
{
    visit(f, node->child[0]);
    const flow outer = *f;
    const gf_ast *body = gf_ast_body(node);
    f->at_switch = copy_of(f, f->set);
    f->at_break = copy_of(f, f->set);
    for (size_t i = 0; i < body->count; i++) {
        if (body->child[i]->kind == GF_AST_CASE && !body->child[i]->count)
            memset(f->at_break, 0xFF, f->words * sizeof *f->at_break);
    }
    visit(f, body);
    meet(f, f->set, f->at_break);
    free(f->at_break);
    free(f->at_switch);
    f->at_break = outer.at_break;
    f->at_switch = outer.at_switch;
}

static void visit_simple(flow *f, const gf_ast *node)
{
    for (size_t i = 0; i < node->count; i++)
        visit(f, node->child[i]);
    if (node->kind == GF_AST_CASE)
        meet(f, f->set, f->at_switch);
    if (node->kind < GF_AST_BREAK || node->kind > GF_AST_RETURN)
        return;
    if (node->kind != GF_AST_DISCARD)
        meet(f,
             node->kind == GF_AST_BREAK    ? f->at_break
             : node->kind == GF_AST_RETURN ? f->at_return
                                           : f->at_continue,
             f->set);
    memset(f->set, 0xFF, f->words * sizeof *f->set);
}

static void visit(flow *f, const gf_ast *node)
{
    if (node->kind == GF_AST_VARIABLE || gf_ast_selects(node)) {
        touch(f, locate(f, node), false);
    } else if (node->kind == GF_AST_ASSIGN) {
        const part place = locate(f, node->child[0]);
        visit(f, node->child[1]);
        touch(f, place, !node->op);
    } else if (node->kind == GF_AST_CALL) {
        visit_call(f, node);
    } else if (node->kind == GF_AST_IF || node->kind == GF_AST_CONDITIONAL ||
               node->op == GF_OP_AND || node->op == GF_OP_OR) {
        visit(f, node->child[0]);
        visit_branches(f, node->child[1],
                       node->count > 2 ? node->child[2] : NULL);
    } else if (gf_ast_is_loop(node)) {
        visit_loop(f, node);
    } else if (node->kind == GF_AST_SWITCH) {
        visit_switch(f, node);
    } else {
        visit_simple(f, node);
    }
}

static void lay_out(flow *f, const gf_ast *node, size_t limit)
{
    if (node->kind == GF_AST_DECLARE) {
        const size_t count = whole(node->symbol).count;
        node->symbol->maybe_unset = false;
        node->symbol->offset = f->bits + count <= limit ? f->bits : UNTRACKED;
        f->bits += node->symbol->offset == UNTRACKED ? 0 : count;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->kind >= GF_AST_DECLARE &&
            node->child[i]->kind != GF_AST_FUNCTION)
            lay_out(f, node->child[i], limit);
    }
}

/* Outputs are read by whatever comes after. */
static void read_outputs(flow *f, const gf_ast *scope)
{
    for (size_t i = 0; i < scope->count; i++) {
        gf_symbol *variable = scope->child[i]->symbol;
        if (scope->child[i]->kind == GF_AST_DECLARE &&
            variable->qualifiers.storage == GF_STORAGE_OUT &&
            (variable->uses || !variable->global))
            touch(f, whole(variable), false);
    }
}

static summary analyse_function(gf_unit *unit, flow f, gf_symbol *function)
{
    /* A word that stays zero until a jump. */
    const size_t reached = f.global_words;
    f.bits = (reached + 1) * 64;
    lay_out(&f, function->definition, MAX_BITS);
    f.words = (f.bits + 63) / 64;
    const summary result = {GF_NEW_ARRAY(unit->arena, uint64_t, reached + 1),
                            GF_NEW_ARRAY(unit->arena, uint64_t, reached + 1)};
    f.needs = result.needs;
    f.set = memset(copy_of(&f, NULL), 0, f.words * sizeof *f.set);
    f.at_return = copy_of(&f, NULL);
    visit(&f, gf_ast_body(function->definition));
    function->maybe_unset = !f.set[reached];
    meet(&f, f.set, f.at_return);
    read_outputs(&f,
                 function == unit->main ? unit->root : function->definition);
    memcpy(result.assigns, f.set, reached * sizeof *f.set);
    free(f.set);
    free(f.at_return);
    return result;
}

void gf_find_unset(gf_unit *unit)
{
    flow f = {.summaries =
                  GF_NEW_ARRAY(unit->arena, summary, unit->functions.count)};
    lay_out(&f, unit->root, MAX_GLOBAL_BITS);
    f.global_words = (f.bits + 63) / 64;
    for (size_t i = 0; i < unit->functions.count; i++) {
        if (!unit->functions.items[i]->library)
            f.summaries[i] =
                analyse_function(unit, f, unit->functions.items[i]);
    }
    const uint64_t *needs = f.summaries[unit->main->uses - 1].needs;
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_symbol *global = unit->root->child[i]->symbol;
        const size_t count = unit->root->child[i]->kind == GF_AST_DECLARE &&
                                     global->offset != UNTRACKED
                                 ? whole(global).count
                                 : 0;
        for (size_t bit = global->offset; bit - global->offset < count; bit++)
            global->maybe_unset |= needs[bit / 64] >> bit % 64 & 1;
    }
}
