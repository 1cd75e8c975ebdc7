/* The sanitizer. Every value that may be undefined gets a shadow, which holds
 * where it went wrong and follows it through the shader. It is a fault only
 * once it decides a jump or where to store, or leaves in an output or for
 * memory. */
#include "glsl/passes/instrument/outputs.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

static void visit(gf_shadows *s, gf_ast *node);

static bool is_pure(const gf_ast *node)
{
    return node->kind < GF_AST_DECLARE && !node->effects.writes &&
           !(node->effects.flags & GF_EFFECT_CALL);
}

static gf_ast *lower_function(gf_pass_context *context, gf_ast *node)
{
    if (node->kind == GF_AST_FUNCTION)
        node->child[node->count - 1] =
            gf_pass_lower(context, gf_ast_body(node), is_pure);
    return node;
}

/* After lowering, the place has no side effects. */
static gf_ast *write_out(gf_pass_context *context, gf_ast *node)
{
    gf_unit *unit = context->unit;
    if (node->kind != GF_AST_ASSIGN || !node->op || !node->type->kind)
        return node;
    return gf_build_assign(unit, node->token, GF_OP_NONE,
                           gf_ast_clone(unit, node->child[0]),
                           gf_build_binary(unit, node->token, node->op,
                                           node->child[0], node->child[1]));
}

static void store_whole(gf_shadows *s, const gf_symbol *symbol, gf_ast *shadow,
                        const gf_token *at)
{
    const gf_shadow *owner = gf_shadow_find(s, symbol);
    if (owner)
        gf_ast_add(
            s->unit, s->into,
            gf_build_assign(s->unit, at, GF_OP_NONE,
                            gf_build_variable(s->unit, at, owner->variable),
                            gf_shadow_spread(s, shadow, symbol->type, at)));
}

static gf_ast *load_whole(gf_shadows *s, const gf_symbol *symbol,
                          const gf_token *at)
{
    const gf_shadow *owner = gf_shadow_find(s, symbol);
    return owner ? gf_build_variable(s->unit, at, owner->variable) : NULL;
}

/* llvmpipe takes very long over the constructor of a long array. */
static void fill(gf_shadows *s, gf_ast *shadow, gf_ast *origin)
{
    enum { MAX_CONSTRUCTED = 128 };
    gf_unit *unit = s->unit;
    const gf_token *at = shadow->token;
    const gf_type *type = shadow->type;
    if (type->components <= MAX_CONSTRUCTED) {
        gf_ast_add(unit, s->into,
                   gf_build_assign(unit, at, GF_OP_NONE, shadow,
                                   gf_shadow_spread(s, origin, type, at)));
    } else if (type->record) {
        for (size_t i = 0; i < gf_part_count(type); i++)
            fill(s, gf_part_of(unit, shadow, i), gf_ast_clone(unit, origin));
    } else {
        gf_ast *outer = s->into;
        gf_ast *counter =
            gf_pass_variable(s->context, outer, "gf_i", GF_SCALAR(INT), at);
        gf_ast_add(unit, counter->symbol->definition,
                   gf_build_literal(unit, at, GF_TYPE_INT, 0));
        gf_ast *body = s->into = gf_ast_empty(unit, GF_AST_BLOCK, at);
        fill(s, gf_build_index(unit, at, shadow, gf_ast_clone(unit, counter)),
             origin);
        s->into = outer;
        gf_ast_add(
            unit, outer,
            GF_STATEMENTS(unit, at, "for (; $0 < $1; $0++) $2;", counter,
                          gf_build_literal(unit, at, GF_TYPE_INT, type->length),
                          body));
    }
}

static void mark_unset(gf_shadows *s, const gf_symbol *symbol)
{
    const gf_shadow *owner = gf_shadow_find(s, symbol);
    if (!owner || !owner->unset || (owner->packed && symbol->global))
        return;
    if (owner->packed)
        gf_ast_add(s->unit, s->into,
                   gf_build_declare(s->unit, owner->variable, NULL));
    else
        fill(s, load_whole(s, symbol, symbol->token),
             gf_build_literal(s->unit, symbol->token, GF_TYPE_FLOAT,
                              owner->unset));
}

/* One invocation of the work group does it, while the others wait. */
static void mark_shared_unset(gf_shadows *s, const gf_symbol *symbol)
{
    gf_ast *outer = s->into;
    gf_ast *body = s->into = gf_ast_empty(s->unit, GF_AST_BLOCK, symbol->token);
    mark_unset(s, symbol);
    s->into = outer;
    if (body->count)
        gf_ast_add(
            s->unit, outer,
            GF_STATEMENTS(s->unit, symbol->token,
                          "if (gl_LocalInvocationIndex == 0u) $0; barrier();",
                          body));
}

static void visit_declaration(gf_shadows *s, gf_ast *node)
{
    if (node->count && gf_is_tracked(node->symbol))
        store_whole(s, node->symbol, gf_shadow_of(s, &node->child[0]),
                    node->token);
    else if (node->symbol->qualifiers.storage == GF_STORAGE_SHARED)
        mark_shared_unset(s, node->symbol);
    else
        mark_unset(s, node->symbol);
}

static bool stores_texel(const gf_ast *call)
{
    return call->symbol->built_in && call->symbol->effects.writes &&
           gf_text_starts(call->symbol->name, "image");
}

/* Of the `data` of imageStore(), or 4 if the image names no format. */
static int count_stored_channels(const gf_ast *call)
{
    const gf_symbol *image = gf_ast_variable(call->child[0]);
    for (size_t i = 0; image && i < image->qualifiers.layout.count; i++) {
        const char *name = image->qualifiers.layout.items[i].name;
        const size_t letters = strspn(name, "rgba");
        if (gf_text_equals(name, "r11f_g11f_b10f"))
            return 3;
        if (letters && letters < 3 && isdigit((unsigned char)name[letters]))
            return (int)letters;
    }
    return 4;
}

static void visit_texel_argument(gf_shadows *s, gf_ast *call, size_t index)
{
    static const char *const swizzles[] = {NULL, "x", "xy", "xyz"};
    gf_ast **value = &call->child[index];
    const int channels =
        (*value)->type->rows == 4 ? count_stored_channels(call) : 4;
    if (channels < 4) {
        *value = gf_build_field(s->unit, (*value)->token, *value,
                                swizzles[channels]);
        (*value)->parent = call;
    }
    gf_shadow_escape(s,
                     gf_leaving_shadow(s, value, "the value that is stored"));
    if (channels < 4)
        *value = gf_pad_to_four(s->unit, *value, (*value)->type->kind);
}

/* `statement` is the call, or assigns its result to a temporary. */
static void visit_call(gf_shadows *s, gf_ast *statement, gf_ast *call)
{
    const gf_symbol *callee = call->symbol;
    const gf_token *at = call->token;
    gf_ast *given = NULL, *exchanged = NULL;
    const bool exchanges = gf_ast_calls(call, "atomicExchange");
    for (size_t i = 0; i < call->count; i++) {
        /* Some built-in functions have more arguments than parameters. */
        const gf_symbol *parameter =
            i < callee->members.count ? callee->members.items[i] : NULL;
        if (parameter && parameter->qualifiers.storage == GF_STORAGE_OUT)
            continue;
        if (i && stores_texel(call)) {
            visit_texel_argument(s, call, i);
            continue;
        }
        gf_ast *shadow = gf_shadow_of(s, &call->child[i]);
        if (parameter && !callee->built_in)
            store_whole(s, parameter, shadow, at);
        else if (exchanges && i)
            exchanged = shadow;
        else
            given = gf_shadow_merge(s, given, gf_shadow_reduce(s, shadow));
    }
    /* The result is the old value, whose shadow is about to be replaced. */
    if (exchanges && given)
        given = gf_pass_save(s->context, given, s->into);
    gf_shadow_keep(s, &given);
    gf_shadow_keep(s, &exchanged);
    const gf_ast *decided =
        callee->built_in ? NULL : s->by_symbol[callee->id].decided;
    if (decided) {
        given = gf_ast_clone(s->unit, decided);
        gf_ast_add(s->unit, s->into,
                   GF_EXPRESSION(s->unit, at, "$0 = 0.0",
                                 gf_ast_clone(s->unit, decided)));
    }
    gf_ast_add(s->unit, s->into, statement);
    for (size_t i = 0; i <= callee->members.count; i++) {
        const bool is_result = i == callee->members.count;
        if (is_result ? statement == call : !gf_ast_writes(call, i))
            continue;
        gf_ast *own =
            callee->built_in
                ? NULL
                : load_whole(s, is_result ? callee : callee->members.items[i],
                             at);
        gf_shadow_store(
            s, is_result ? statement->child[0] : call->child[i],
            exchanges && !is_result
                ? exchanged
                : gf_shadow_merge(s, own, gf_shadow_keep(s, &given)));
    }
}

static void visit_block(gf_shadows *s, gf_ast **block)
{
    gf_ast *outer = s->into;
    s->into = gf_ast_empty(s->unit, GF_AST_BLOCK, (*block)->token);
    visit(s, *block);
    *block = s->into;
    s->into = outer;
}

static void decide(gf_shadows *s, const gf_ast *node, gf_ast *shadow)
{
    gf_ast **decided = &s->by_symbol[s->function->id].decided;
    if (!shadow)
        return;
    if (node->effects.flags & GF_EFFECT_DISCARD) {
        /* A discarded pixel never reaches the report at the end. */
        gf_shadow_report(s, shadow, NULL);
    } else if (gf_is_self_contained(s->unit, s->function)) {
        if (!*decided)
            *decided = gf_shadow_declare(s, "gf_decided_within", shadow->type,
                                         (gf_qualifiers){0}, node->token);
        gf_ast_add(s->unit, s->into,
                   GF_EXPRESSION(s->unit, node->token,
                                 "$0 = mix($0, $1, $0 < 1.0)",
                                 gf_ast_clone(s->unit, *decided), shadow));
    } else {
        gf_shadow_decide(s, shadow);
    }
}

static void visit_branch(gf_shadows *s, gf_ast *node)
{
    gf_ast *shadow = gf_shadow_of(s, &node->child[0]);
    gf_dependents dependents;
    if (shadow && gf_find_dependents(node, &dependents)) {
        shadow = gf_pass_save(s->context, shadow, s->into);
    } else {
        dependents.count = 0;
        decide(s, node, shadow);
    }
    gf_ast *places[GF_MAX_DEPENDENTS];
    for (size_t i = 0; i < dependents.count; i++)
        places[i] = gf_ast_clone(s->unit, dependents.places[i]);
    for (size_t i = 1; i < node->count; i++)
        visit_block(s, &node->child[i]);
    gf_ast_add(s->unit, s->into, node);
    for (size_t i = 0; i < dependents.count; i++)
        gf_shadow_store(s, places[i],
                        gf_shadow_merge(s, gf_shadow_peek(s, places[i]),
                                        gf_ast_clone(s->unit, shadow)));
}

/* What the condition and the step need goes within them, so that the loop has
 * no more iterations than before. */
static void visit_loop(gf_shadows *s, gf_ast *loop)
{
    gf_ast *outer = s->into;
    s->into = gf_ast_empty(s->unit, GF_AST_SEQUENCE, loop->token);
    decide(s, loop, gf_shadow_of(s, &loop->child[0]));
    loop->child[0] = gf_pass_end_sequence(s->context, s->into, loop->child[0]);
    s->into = gf_ast_empty(s->unit, GF_AST_SEQUENCE, loop->token);
    visit(s, loop->child[1]);
    loop->child[1] = s->into->count
                         ? gf_pass_end_sequence(s->context, s->into, NULL)
                         : s->into;
    s->into = outer;
    visit_block(s, &loop->child[2]);
    gf_ast_add(s->unit, outer, loop);
}

static void visit_simple(gf_shadows *s, gf_ast *node)
{
    if (node->kind == GF_AST_ASSIGN)
        gf_shadow_store(s, node->child[0],
                        gf_is_memory(gf_ast_variable(node->child[0]))
                            ? gf_leaving_shadow(s, &node->child[1],
                                                "the value that is stored")
                            : gf_shadow_of(s, &node->child[1]));
    else if (node->op >= GF_OP_PRE_INCREMENT)
        gf_shadow_store(s, gf_ast_clone(s->unit, node->child[0]),
                        gf_shadow_of(s, &node->child[0]));
    else if (node->kind == GF_AST_DECLARE)
        visit_declaration(s, node);
    else if (node->kind == GF_AST_RETURN && node->count)
        store_whole(s, s->function, gf_shadow_of(s, &node->child[0]),
                    node->token);
    gf_ast_add(s->unit, s->into, node);
}

static void visit(gf_shadows *s, gf_ast *node)
{
    gf_ast *value = node->kind == GF_AST_ASSIGN ? node->child[1] : node;
    if (node->kind == GF_AST_BLOCK || node->kind == GF_AST_SEQUENCE) {
        for (size_t i = 0; i < node->count; i++)
            visit(s, node->child[i]);
    } else if (value->kind == GF_AST_CALL && value->type->kind &&
               !is_pure(value)) {
        visit_call(s, node, value);
    } else if (node->kind == GF_AST_IF || node->kind == GF_AST_SWITCH) {
        visit_branch(s, node);
    } else if (gf_ast_is_loop(node)) {
        visit_loop(s, node);
    } else {
        visit_simple(s, node);
    }
}

static void visit_function(gf_shadows *s, gf_ast *node,
                           const gf_stand_ins *stand_ins)
{
    gf_unit *unit = s->unit;
    const bool is_main = node->symbol == unit->main;
    s->context->temporaries = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
    s->into = gf_ast_empty(unit, GF_AST_BLOCK, node->token);
    s->function = node->symbol;
    if (is_main && s->explains)
        gf_ast_add(unit, s->into,
                   gf_quote_expression(unit, node->token,
                                       "gf_watched = gf_watched_origin", NULL,
                                       0));
    if (is_main && unit->stage == GF_STAGE_FRAGMENT)
        gf_shadow_varyings(s);
    for (size_t i = 0; is_main && i < unit->root->count; i++) {
        gf_ast *global = unit->root->child[i];
        if (global->kind == GF_AST_DECLARE)
            visit_declaration(s, global);
        for (size_t m = 0;
             global->kind == GF_AST_RECORD && m < global->symbol->members.count;
             m++)
            mark_unset(s, global->symbol->members.items[m]);
    }
    for (size_t i = 0; i + 1 < node->count; i++)
        mark_unset(s, node->child[i]->symbol);
    if (node->symbol == stand_ins->emit)
        gf_shadow_vertex(s, stand_ins);
    visit(s, gf_ast_body(node));
    if (is_main)
        gf_shadow_outputs(s, stand_ins);
    else
        mark_unset(s, node->symbol);
    gf_ast_prepend(unit, s->into, s->context->temporaries);
    node->child[node->count - 1] = s->into;
}

static bool are_twins(const gf_ast *a, const gf_ast *b, int *budget)
{
    if (--*budget < 0 || gf_same_expression(a, b))
        return true;
    for (int side = 0; side < 2; side++) {
        const gf_ast *one = side ? b : a, *other = side ? a : b;
        const gf_ast *source =
            one->kind == GF_AST_VARIABLE ? one->symbol->definition : NULL;
        if (source && source->count &&
            are_twins(source->child[0], other, budget))
            return true;
        bool all = one->kind == GF_AST_CONSTRUCT;
        for (size_t i = 0; all && i < one->count; i++)
            all = are_twins(one->child[i], other, budget);
        if (all)
            return true;
    }
    bool all = a->count && a->count == b->count && a->kind == b->kind &&
               a->op == b->op && a->kind != GF_AST_SWIZZLE;
    for (size_t i = 0; all && i < a->count; i++)
        all = are_twins(a->child[i], b->child[i], budget);
    return all;
}

/* Tells whether the compiler may see that two operands are equal, as in a - a.
 * It then takes normalize() of the result for zero, and there is no NaN. */
static bool has_twins(const gf_ast *node)
{
    const bool pairs =
        node->op == GF_OP_SUBTRACT ||
        (node->kind == GF_AST_CALL && !gf_ast_calls(node, "dot"));
    int budget = 1000;
    for (size_t i = 0; i < node->count; i++) {
        for (size_t k = 0; pairs && k < i; k++) {
            if (are_twins(node->child[i], node->child[k], &budget))
                return true;
        }
        if (has_twins(node->child[i]))
            return true;
    }
    return false;
}

void gf_instrument_faults(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    gf_instrumentation *out = context->desc->instrumentation;
    const gf_stand_ins stand_ins = gf_stand_ins_create(context);
    /* Only a long shader is worth the trouble. */
    const bool trusts_nan =
        unit->main->effects.flags & GF_EFFECT_LOOP && !has_twins(unit->root);
    gf_define_order(context);
    gf_pass_rewrite(context, lower_function);
    gf_pass_rewrite(context, write_out);
    gf_analyse(unit);
    gf_shadows s = {
        context,
        unit,
        gf_facts_find(context),
        out->mode != GF_INSTRUMENT_DETECT,
        .by_symbol = GF_NEW_ARRAY(unit->arena, gf_shadow, unit->symbol_count),
        .symbol_count = unit->symbol_count,
        .globals = gf_ast_empty(unit, GF_AST_BLOCK, unit->root->token)};
    s.trusts_nan = trusts_nan && !gf_facts_have_zero(s.facts);
    if (gf_facts_may_decide(s.facts))
        out->needed = out->hides_faults = true;
    for (size_t i = 0; i < unit->functions.count; i++)
        visit_function(&s, unit->functions.items[i]->definition, &stand_ins);
    gf_ast_prepend(unit, unit->root, s.globals);
}
