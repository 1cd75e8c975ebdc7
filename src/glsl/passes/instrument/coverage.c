/* Coverage. Each straight run of statements sets a bit in a variable, and the
 * bits reach the buffer as the shader ends, since llvmpipe stores slowly. */
#include "glsl/passes/instrument/sites.h"

#include <assert.h>

enum { WORD_BITS = 32 };

typedef struct {
    gf_pass_context *context;
    gf_unit *unit;
    gf_instrumentation *out;
    size_t first_word;
    gf_symbols words;
    gf_ast *globals;
} coverage;

static void visit_block(coverage *c, gf_ast **block, size_t slot);

static size_t add_slot(coverage *c, const gf_token *at)
{
    if (c->out->slot_count % WORD_BITS == 0) {
        gf_symbol *word = gf_pass_variable(c->context, c->globals, "gf_hits",
                                           GF_SCALAR(UINT), at)
                              ->symbol;
        word->global = true;
        *GF_PUSH(c->unit->arena, &c->words) = word;
    }
    return c->out->slot_count++;
}

static gf_ast *hit(coverage *c, size_t slot, const gf_token *at)
{
    assert(c->words.items);
    gf_symbol *word = c->words.items[slot / WORD_BITS - c->first_word];
    return gf_build_assign(
        c->unit, at, GF_OP_BIT_OR, gf_build_variable(c->unit, at, word),
        gf_build_literal(c->unit, at, GF_TYPE_UINT, 1U << slot % WORD_BITS));
}

/* Adds the sites of a decision together, and returns the first's slot. */
static size_t add_branches(coverage *c, const gf_token *at, size_t count)
{
    const size_t first = c->out->slot_count;
    for (size_t i = 0; i < count; i++) {
        gf_site *site = gf_site_add(c->context, GF_SITE_BRANCH, at);
        site->branch = (int)i;
        site->slot = add_slot(c, at);
    }
    return first;
}

static gf_ast *after_hit(coverage *c, size_t slot, gf_ast *value)
{
    return GF_EXPRESSION(c->unit, value->token, "$0, $1",
                         hit(c, slot, value->token), value);
}

/* A decision's condition sets one of two bits. For `&&` and `||` the second
 * stands for the short cut. */
static void visit_expression(coverage *c, gf_ast *node)
{
    if (node->constant)
        return;
    for (size_t i = 0; i < node->count; i++)
        visit_expression(c, node->child[i]);
    if (node->kind != GF_AST_CONDITIONAL && node->op != GF_OP_AND &&
        node->op != GF_OP_OR)
        return;
    const gf_token *at = node->token;
    const size_t slot = add_branches(c, at, 2);
    const bool flips = node->op == GF_OP_OR;
    node->child[0] = gf_build_conditional(
        c->unit, at, node->child[0],
        after_hit(c, slot + flips,
                  gf_build_literal(c->unit, at, GF_TYPE_BOOL, 1)),
        after_hit(c, slot + !flips,
                  gf_build_literal(c->unit, at, GF_TYPE_BOOL, 0)));
}

/* Control may come to a label from the case before, so the selector is compared
 * with each beforehand. */
static void visit_switch(coverage *c, gf_ast *node, gf_ast *into)
{
    gf_unit *unit = c->unit;
    const gf_token *at = node->token;
    const gf_ast *body = gf_ast_body(node);
    gf_ast *labels = gf_ast_empty(unit, GF_AST_BLOCK, at);
    bool has_default = false;
    for (size_t i = 0; i < body->count; i++) {
        if (body->child[i]->kind != GF_AST_CASE)
            continue;
        has_default |= !body->child[i]->count;
        gf_ast_add(unit, labels, gf_ast_clone(unit, body->child[i]));
    }
    if (!has_default)
        gf_ast_add(unit, labels, gf_ast_empty(unit, GF_AST_CASE, at));
    const size_t slot = add_branches(c, at, labels->count);
    gf_ast *selector = gf_pass_save(c->context, node->child[0], into);
    gf_ast *unmatched = gf_build_literal(unit, at, GF_TYPE_BOOL, 1);
    size_t fallback = 0;
    for (size_t i = 0; i < labels->count; i++) {
        if (!labels->child[i]->count) {
            fallback = i;
            continue;
        }
        gf_ast *matches =
            gf_build_binary(unit, at, GF_OP_EQUAL, gf_ast_clone(unit, selector),
                            labels->child[i]->child[0]);
        unmatched = gf_build_binary(unit, at, GF_OP_XOR, unmatched,
                                    gf_ast_clone(unit, matches));
        gf_ast_add(unit, into,
                   GF_STATEMENTS(unit, at, "if ($0) $1;", matches,
                                 hit(c, slot + i, at)));
    }
    gf_ast_add(unit, into,
               GF_STATEMENTS(unit, at, "if ($0) $1;", unmatched,
                             hit(c, slot + fallback, at)));
    node->child[0] = selector;
    visit_block(c, &node->child[1], SIZE_MAX);
}

/* A loop's two ways are into its body and on past its end, which leaves its
 * condition for the compiler to count. */
static void visit_statement(coverage *c, gf_ast *node, gf_ast *into)
{
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->kind < GF_AST_DECLARE &&
            node->kind >= GF_AST_DECLARE)
            visit_expression(c, node->child[i]);
    }
    const bool loops = gf_ast_is_loop(node);
    const size_t slot =
        loops || node->kind == GF_AST_IF ? add_branches(c, node->token, 2) : 0;
    if (node->kind < GF_AST_DECLARE)
        visit_expression(c, node);
    else if (node->kind == GF_AST_SWITCH)
        visit_switch(c, node, into);
    for (size_t i = 0; node->kind == GF_AST_IF && i < 2; i++)
        visit_block(c, &node->child[1 + i], slot + i);
    if (loops)
        visit_block(c, &node->child[2], slot);
    gf_ast_add(c->unit, into, node);
    if (loops)
        gf_ast_add(c->unit, into, hit(c, slot + 1, node->token));
}

static const gf_token *start_of(const gf_ast *node)
{
    const gf_token *first = node->kind < GF_AST_DECLARE && node->count
                                ? start_of(node->child[0])
                                : node->token;
    return first < node->token ? first : node->token;
}

/* `slot` is that of entering the block, or SIZE_MAX if it has none yet. */
static void visit_block(coverage *c, gf_ast **block, size_t slot)
{
    const gf_ast *old = *block;
    gf_ast *into = *block = gf_ast_empty(c->unit, GF_AST_BLOCK, old->token);
    if (slot != SIZE_MAX)
        gf_ast_add(c->unit, into, hit(c, slot, old->token));
    for (size_t i = 0; i < old->count; i++) {
        gf_ast *node = old->child[i];
        const bool runs = node->kind != GF_AST_CASE &&
                          node->kind < GF_AST_RECORD &&
                          (node->kind != GF_AST_DECLARE || node->count);
        if (runs && slot == SIZE_MAX) {
            slot = add_slot(c, node->token);
            gf_ast_add(c->unit, into, hit(c, slot, node->token));
        }
        if (runs)
            gf_site_add(c->context, GF_SITE_STATEMENT, start_of(node))->slot =
                slot;
        /* A function that is defined later may discard, unknown to the flags.
         */
        if (node->kind == GF_AST_CASE ||
            node->effects.flags & (GF_EFFECT_JUMP | GF_EFFECT_CALL))
            slot = SIZE_MAX;
        visit_statement(c, node, into);
    }
}

static gf_ast *report(const coverage *c, const gf_token *at)
{
    gf_ast *block = gf_ast_empty(c->unit, GF_AST_BLOCK, at);
    for (size_t i = 0; i < c->words.count; i++)
        gf_ast_add(
            c->unit, block,
            GF_EXPRESSION(c->unit, at, "gf_report_hits($0, $1)",
                          gf_build_literal(c->unit, at, GF_TYPE_INT,
                                           (double)(c->first_word + i)),
                          gf_build_variable(c->unit, at, c->words.items[i])));
    return block;
}

static void report_at_exits(const coverage *c, gf_ast *node, bool in_main)
{
    for (size_t i = 0; i < node->count; i++) {
        if (node->child[i]->kind >= GF_AST_DECLARE)
            report_at_exits(c, node->child[i], in_main);
    }
    if (node->kind != GF_AST_BLOCK)
        return;
    const gf_ast old = *node;
    node->child = NULL;
    node->count = node->capacity = 0;
    for (size_t i = 0; i < old.count; i++) {
        const gf_ast_kind kind = old.child[i]->kind;
        if (kind == GF_AST_DISCARD || (in_main && kind == GF_AST_RETURN))
            gf_ast_add(c->unit, node, report(c, old.child[i]->token));
        gf_ast_add(c->unit, node, old.child[i]);
    }
}

void gf_instrument_coverage(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    gf_instrumentation *out = context->desc->instrumentation;
    const size_t first_word = (out->slot_count + WORD_BITS - 1) / WORD_BITS;
    coverage c = {context, unit, out, first_word,
                  .globals =
                      gf_ast_empty(unit, GF_AST_BLOCK, unit->root->token)};
    out->slot_count = first_word * WORD_BITS;
    out->needed = true;
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_ast *node = unit->root->child[i];
        if (node->kind != GF_AST_FUNCTION)
            continue;
        context->temporaries = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
        visit_block(&c, &node->child[node->count - 1], SIZE_MAX);
        gf_ast_prepend(unit, gf_ast_body(node), context->temporaries);
    }
    for (size_t i = 0; i < unit->root->count; i++)
        report_at_exits(&c, unit->root->child[i],
                        unit->root->child[i]->symbol == unit->main);
    gf_ast_add(unit, gf_ast_body(unit->main->definition),
               report(&c, unit->main->token));
    gf_ast_prepend(unit, unit->root, c.globals);
}
