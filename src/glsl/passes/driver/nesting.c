/* llvmpipe follows 79 nested conditions, and silently ignores deeper ones (Mesa
 * 22 and 26 alike). It counts after inlining, and its compiler nests whatever
 * follows a `case` or a conditional jump, so a table of glyphs gets there.
 *
 * Deep functions are laid flat. Every branch and jump goes forwards, so it can
 * set `skip` to a label; statements run while that is zero, and the label makes
 * it zero again. As `skip` is global, flat functions need no guard round a
 * call.
 */
#include "glsl/passes/pass.h"

enum {
    MAX_NESTING = 70,
    MAX_KEPT = 40,     /* in a statement that stays as it is */
    MAX_UNROLLED = 32, /* each iteration lies within the last one's exit test */
    DISCARDED = -1,
};

static int measure(gf_ast *node);

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static bool branches(const gf_ast *node)
{
    return node->kind == GF_AST_IF ||
           (!node->constant && (node->kind == GF_AST_CONDITIONAL ||
                                node->op == GF_OP_AND || node->op == GF_OP_OR));
}

static int count_unrolled(const gf_ast *node)
{
    gf_induction loop;
    const unsigned flags = gf_ast_body(node)->effects.flags;
    return gf_loop_induction(node, &loop) && loop.iterations <= MAX_UNROLLED &&
                   !(flags & GF_EFFECT_LOOP) &&
                   (flags & GF_EFFECT_JUMP || !loop.alone)
               ? (int)loop.iterations
               : 0;
}

/* Sets `nesting`, and returns how much deeper the node puts what follows it. */
static int measure(gf_ast *node)
{
    enum { FAR_TOO_DEEP = 1 << 20 };
    int depth = 0, after = 0, within = 0;
    for (size_t i = 0; i < node->count; i++) {
        const int more = measure(node->child[i]);
        const bool inside = i > 0 && branches(node);
        depth = larger(depth, after + inside + node->child[i]->nesting);
        within = inside ? larger(within, more + 1) : within;
        after += inside || after > FAR_TOO_DEEP ? 0 : more;
    }
    if (node->kind == GF_AST_CALL && !node->symbol->built_in) {
        const int inner = node->symbol->definition->nesting;
        depth = larger(depth, after + inner);
        after += node->symbol->effects.flags & GF_EFFECT_DISCARD ? inner : 0;
    } else if (gf_ast_is_loop(node) || node->kind == GF_AST_SWITCH) {
        depth += 1 + count_unrolled(node);
        after = 1;
    }
    node->nesting = depth < FAR_TOO_DEEP ? depth : FAR_TOO_DEEP;
    return node->kind == GF_AST_CASE              ? 1
           : node->effects.flags & GF_EFFECT_JUMP ? after + within
                                                  : 0;
}

static int measure_unit(const gf_unit *unit)
{
    for (size_t i = 0; i < unit->functions.count; i++)
        measure(unit->functions.items[i]->definition);
    return unit->main->definition->nesting;
}

static bool is_shallow(const gf_ast *node)
{
    return node->nesting <= MAX_KEPT &&
           !(node->effects.flags & GF_EFFECT_DISCARD);
}

typedef struct {
    gf_pass_context *context;
    gf_symbol *skip;
    gf_ast *into, *result;
    gf_ast *guarded; /* the body of a last "if (skip == 0)", or NULL */
    int labels, at_break, at_continue, at_return;
} flattener;

static void flatten(flattener *f, gf_ast *node);

/* In the template, $0 is `skip`, $1 the label and $2 the node. */
static gf_ast *quote(const flattener *f, const char *text, int label,
                     gf_ast *node)
{
    gf_unit *unit = f->context->unit;
    return GF_STATEMENTS(
        unit, node->token, text, gf_build_variable(unit, node->token, f->skip),
        gf_build_literal(unit, node->token, GF_TYPE_INT, label), node);
}

static void add(flattener *f, gf_ast *statements)
{
    gf_ast_add(f->context->unit, f->into, statements);
    f->guarded = NULL;
}

static void add_guarded(flattener *f, gf_ast *statement)
{
    if (!f->guarded) {
        gf_ast *guard = quote(f, "if ($0 == 0);", 0, statement);
        add(f, guard);
        f->guarded = guard->child[0]->child[1];
    }
    gf_ast_add(f->context->unit, f->guarded, statement);
}

static void jump(flattener *f, const char *text, int label, gf_ast *node)
{
    add_guarded(f, quote(f, text, label, node));
    f->guarded = NULL;
}

#define JUMP "$0 = $1;"
#define JUMP_UNLESS "if (!$2) $0 = $1;"
#define LABEL "if ($0 == $1) $0 = 0;"

static void flatten_if(flattener *f, gf_ast *node)
{
    const int otherwise = ++f->labels, end = ++f->labels;
    jump(f, JUMP_UNLESS, otherwise, node->child[0]);
    flatten(f, node->child[1]);
    if (node->child[2]->count)
        jump(f, JUMP, end, node);
    add(f, quote(f, LABEL, otherwise, node));
    flatten(f, node->child[2]);
    if (node->child[2]->count)
        add(f, quote(f, LABEL, end, node));
}

static void flatten_loop(flattener *f, gf_ast *node)
{
    const flattener outer = *f;
    gf_ast *loop = quote(f, "for (;;);", 0, node);
    add(f, loop);
    f->into = gf_ast_body(loop->child[0]);
    f->at_break = ++f->labels;
    f->at_continue = ++f->labels;
    if (node->kind == GF_AST_FOR)
        jump(f, JUMP_UNLESS, f->at_break, node->child[0]);
    add(f, quote(f, "if ($0 != 0) break;", 0, node));
    flatten(f, gf_ast_body(node));
    add(f, quote(f, LABEL, f->at_continue, node));
    flatten(f, node->child[1]);
    if (node->kind == GF_AST_DO)
        jump(f, JUMP_UNLESS, f->at_break, node->child[0]);
    f->into = outer.into;
    add(f, quote(f, LABEL, f->at_break, node));
    f->at_break = outer.at_break;
    f->at_continue = outer.at_continue;
}

/* Each case is a label, and they are numbered in order. */
static void flatten_switch(flattener *f, gf_ast *node)
{
    gf_unit *unit = f->context->unit;
    const gf_ast *body = gf_ast_body(node);
    const int outer = f->at_break, first = f->labels + 1;
    f->at_break = f->labels += (int)body->count + 1;
    gf_ast *dispatch = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
    gf_ast *selector = gf_pass_save(f->context, node->child[0], dispatch);
    int unmatched = f->at_break;
    for (size_t i = 0; i < body->count; i++) {
        if (body->child[i]->kind == GF_AST_CASE && !body->child[i]->count)
            unmatched = first + (int)i;
    }
    gf_ast_add(unit, dispatch, quote(f, JUMP, unmatched, node));
    for (size_t i = 0; i < body->count; i++) {
        const gf_ast *label = body->child[i];
        if (label->kind == GF_AST_CASE && label->count)
            gf_ast_add(unit, dispatch,
                       quote(f, "if ($2) $0 = $1;", first + (int)i,
                             gf_build_binary(unit, label->token, GF_OP_EQUAL,
                                             gf_ast_clone(unit, selector),
                                             label->child[0])));
    }
    jump(f, "$2;", 0, dispatch);
    for (size_t i = 0; i < body->count; i++) {
        if (body->child[i]->kind == GF_AST_CASE)
            add(f, quote(f, LABEL, first + (int)i, body->child[i]));
        else
            flatten(f, body->child[i]);
    }
    add(f, quote(f, LABEL, f->at_break, node));
    f->at_break = outer;
}

static void flatten(flattener *f, gf_ast *node)
{
    gf_unit *unit = f->context->unit;
    if (node->kind == GF_AST_BLOCK || node->kind == GF_AST_SEQUENCE) {
        for (size_t i = 0; i < node->count; i++)
            flatten(f, node->child[i]);
    } else if (node->kind == GF_AST_DECLARE) {
        flatten(f, gf_build_hoist(unit, node, f->context->temporaries));
    } else if (is_shallow(node) && !(node->effects.flags & GF_EFFECT_JUMP)) {
        add_guarded(f, node);
    } else if (node->kind < GF_AST_DECLARE) {
        add(f, node); /* a call of a flat function, on temporaries */
    } else if (node->kind == GF_AST_IF) {
        flatten_if(f, node);
    } else if (gf_ast_is_loop(node)) {
        flatten_loop(f, node);
    } else if (node->kind == GF_AST_SWITCH) {
        flatten_switch(f, node);
    } else {
        const int labels[] = {f->at_break, f->at_continue, DISCARDED,
                              f->at_return};
        if (node->count)
            add_guarded(f, gf_build_assign(unit, node->token, GF_OP_NONE,
                                           gf_ast_clone(unit, f->result),
                                           node->child[0]));
        jump(f, JUMP, labels[node->kind - GF_AST_BREAK], node);
    }
}

static void flatten_function(flattener *f, gf_ast *node)
{
    gf_pass_context *context = f->context;
    gf_unit *unit = context->unit;
    context->temporaries = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
    gf_ast *body = gf_pass_lower(context, gf_ast_body(node), is_shallow);
    measure(body);
    const bool returns = node->symbol->type != &gf_type_void;
    f->result =
        returns ? gf_pass_variable(context, context->temporaries, "gf_result",
                                   node->symbol->type, node->token)
                : NULL;
    f->into = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
    f->guarded = NULL;
    f->at_return = ++f->labels;
    flatten(f, body);
    add(f, quote(f, LABEL, f->at_return, node));
    if (returns)
        add(f, quote(f, "return $2;", 0, f->result));
    if (node->symbol == unit->main && node->effects.flags & GF_EFFECT_DISCARD)
        add(f, quote(f, "if ($0 == $1) discard;", DISCARDED, node));
    gf_ast_prepend(unit, f->into, context->temporaries);
    node->child[node->count - 1] = f->into;
}

void gf_driver_nesting(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    if (measure_unit(unit) <= MAX_NESTING)
        return;
    const gf_token *at = unit->main->token;
    flattener f = {context,
                   .skip = gf_symbol_create(unit, GF_SYMBOL_VARIABLE, "gf_skip",
                                            GF_SCALAR(INT), at)};
    f.skip->global = true;
    gf_ast_prepend(
        unit, unit->root,
        gf_build_declare(unit, f.skip,
                         gf_build_literal(unit, at, GF_TYPE_INT, 0)));
    for (size_t i = 0; i < unit->functions.count; i++) {
        if (!is_shallow(unit->functions.items[i]->definition))
            flatten_function(&f, unit->functions.items[i]->definition);
    }
    gf_analyse(unit);
    if (measure_unit(unit) <= MAX_NESTING)
        return;
    gf_unit_error *error = gf_unit_fail(
        unit, at,
        "the loops of this shader are nested too deeply for llvmpipe");
    error->code = GF_DIAG_LIMIT;
    error->hint = "nest fewer loops, counting those of the functions that they "
                  "call; or draw with --device gpu";
}
