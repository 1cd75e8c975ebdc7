#include "glsl/passes/instrument/outputs.h"

#include "base/text.h"

#include <limits.h>

enum { COLOR, DATA, DEPTH, POSITION };

static const char *const built_in_names[GF_BUILT_IN_OUTPUTS] = {
    "gl_FragColor", "gl_FragData", "gl_FragDepth", "gl_Position"};

static gf_symbol *create_stand_in(gf_unit *unit, const gf_ast *use,
                                  unsigned elements)
{
    int length = 0;
    while (use->type->length && elements >> length)
        length++;
    gf_symbol *variable = gf_symbol_create(
        unit, GF_SYMBOL_VARIABLE, "gf_output",
        length ? gf_type_array(unit->arena, use->type->element, length)
               : use->type,
        use->token);
    variable->global = true;
    variable->qualifiers.storage = GF_STORAGE_OUT;
    return variable;
}

static void replace_uses(gf_unit *unit, gf_ast *node, gf_stand_ins *all)
{
    for (size_t i = 0; node->kind != GF_AST_QUALIFY && i < node->count; i++)
        replace_uses(unit, node->child[i], all);
    for (int i = 0; node->kind == GF_AST_VARIABLE && node->symbol->built_in &&
                    i < GF_BUILT_IN_OUTPUTS;
         i++) {
        if (!gf_text_equals(node->symbol->name, built_in_names[i]) ||
            (i == DATA && all->elements == UINT_MAX))
            continue;
        if (!all->stand_in[i]) {
            all->built_in[i] = node->symbol;
            all->stand_in[i] = create_stand_in(unit, node, all->elements);
        }
        node->symbol = all->stand_in[i];
        node->type = node->symbol->type;
    }
}

static void redirect_emissions(gf_unit *unit, gf_ast *node, gf_symbol *emit)
{
    for (size_t i = 0; i < node->count; i++) {
        if (gf_ast_calls(node->child[i], "EmitVertex EmitStreamVertex"))
            node->child[i] = gf_ast_of_symbol(
                unit, GF_AST_CALL, node->child[i]->token, emit, NULL, 0);
        redirect_emissions(unit, node->child[i], emit);
    }
}

/* Leaves one EmitVertex(), in a function of its own. It comes last but for
 * main(), so that it sees every output. */
static gf_symbol *merge_emissions(gf_unit *unit)
{
    const gf_token *at = unit->main->token;
    gf_symbol *emit = gf_symbol_create(unit, GF_SYMBOL_FUNCTION,
                                       "gf_emit_vertex", &gf_type_void, at);
    emit->global = true;
    redirect_emissions(unit, unit->root, emit);
    gf_ast *body = gf_quote_statements(unit, at, "EmitVertex();", NULL, 0);
    gf_ast *main = unit->root->child[--unit->root->count];
    gf_ast_add(unit, unit->root,
               gf_ast_of_symbol(unit, GF_AST_FUNCTION, at, emit, &body, 1));
    gf_ast_add(unit, unit->root, main);
    return emit;
}

/* Its shadow doubles it, and OpenGL promises 32 KiB. A vec3 takes the room of
 * four components. */
static void track_shared_memory(const gf_unit *unit)
{
    enum { MAX_COMPONENTS = 3 * 1024 };
    size_t components = 0;
    for (int marks = 0; marks < 2; marks++) {
        for (size_t i = 0; i < unit->root->count; i++) {
            const gf_ast *node = unit->root->child[i];
            if (node->kind != GF_AST_DECLARE ||
                node->symbol->qualifiers.storage != GF_STORAGE_SHARED)
                continue;
            components += marks ? 0 : node->symbol->type->components;
            node->symbol->maybe_unset = components <= MAX_COMPONENTS;
        }
    }
}

gf_stand_ins gf_stand_ins_create(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    gf_stand_ins all = {
        .elements = gf_ast_subscripts(unit->root, built_in_names[DATA])};
    replace_uses(unit, unit->root, &all);
    gf_ast *declarations = gf_ast_empty(unit, GF_AST_BLOCK, unit->root->token);
    for (int i = 0; i < GF_BUILT_IN_OUTPUTS; i++) {
        if (all.stand_in[i])
            gf_ast_add(unit, declarations,
                       gf_build_declare(unit, all.stand_in[i], NULL));
    }
    gf_ast_prepend(unit, unit->root, declarations);
    if (unit->stage == GF_STAGE_GEOMETRY)
        all.emit = merge_emissions(unit);
    gf_analyse(unit);
    gf_find_unset(unit);
    track_shared_memory(unit);
    for (size_t i = 0; i < unit->root->count; i++) {
        const gf_ast *node = unit->root->child[i];
        if (node->kind == GF_AST_DECLARE &&
            (!node->symbol->uses || unit->stage == GF_STAGE_GEOMETRY) &&
            node->symbol->qualifiers.storage == GF_STORAGE_OUT)
            node->symbol->maybe_unset = true;
    }
    return all;
}

void gf_shadow_report(gf_shadows *s, gf_ast *decided, gf_ast *written)
{
    const gf_token *at = decided->token;
    gf_unit *unit = s->unit;
    written = gf_shadow_spread(s, written, decided->type, at);
    if (!s->explains || unit->stage == GF_STAGE_FRAGMENT) {
        gf_ast_add(unit, s->into,
                   GF_EXPRESSION(unit, at,
                                 s->explains ? "gf_explain_fragment($0, $1)"
                                             : "gf_detect($0, $1)",
                                 decided, written));
        return;
    }
    gf_ast_add(
        unit, s->into,
        GF_EXPRESSION(unit, at,
                      unit->stage == GF_STAGE_COMPUTE
                          ? "gf_explain_invocation($0, $1, $2, "
                            "(gl_NumWorkGroups * gl_WorkGroupSize).xy)"
                          : "gf_explain_invocation($0, $1, $2, uvec2(0))",
                      decided, written, gf_invocation_id(unit, at)));
}

bool gf_output_may_be_wrong(const gf_shadows *s, const gf_symbol *output)
{
    const gf_fact fact = gf_facts_of(s->facts, output);
    return fact.wrong || (fact.range.nan && gf_checks_nan(s->context));
}

static gf_ast *check_nan(gf_shadows *s, gf_ast *shadow, const gf_ast *value,
                         const char *name)
{
    const gf_token *at = value->token;
    gf_site_add(s->context, GF_SITE_OUTPUT, at)->problem = gf_arena_format(
        s->context->desc->instrumentation->arena, "%s is NaN", name);
    return GF_EXPRESSION(s->unit, at, "gf_output_shadow($0, $1, $2)", shadow,
                         gf_ast_clone(s->unit, value),
                         gf_shadow_origin(s, at, true));
}

gf_ast *gf_output_shadow(gf_shadows *s, gf_ast *place)
{
    const gf_token *at = place->token;
    const gf_symbol *output = gf_ast_variable(place);
    const gf_shadow *owner = gf_shadow_find(s, output);
    gf_ast *shadow =
        gf_shadow_spread(s, gf_shadow_peek(s, place), place->type, at);
    if (s->explains && owner && owner->unset)
        gf_shadow_capture_unset(s, shadow, owner->unset);
    if (gf_checks_nan(s->context) && place->type->kind == GF_TYPE_FLOAT)
        shadow = check_nan(
            s, shadow, place,
            gf_arena_format(s->unit->arena, "the output '%s'", at->word->text));
    return gf_shadow_keep(s, &shadow);
}

/* `shadow` may be NULL. Both are cheap. */
static gf_ast *check_parts(gf_shadows *s, gf_ast *shadow, const gf_ast *value,
                           const char *name)
{
    const gf_type *type = value->type;
    if (gf_type_is_flat(type))
        return gf_shadow_reduce(
            s,
            type->kind == GF_TYPE_FLOAT
                ? check_nan(s, gf_shadow_spread(s, shadow, type, value->token),
                            value, name)
                : shadow);
    gf_ast *result = NULL;
    for (size_t i = 0; i < gf_part_count(type); i++) {
        result = gf_shadow_merge(
            s, result,
            check_parts(s, shadow ? gf_part_of(s->unit, shadow, i) : NULL,
                        gf_part_of(s->unit, value, i), name));
        gf_shadow_keep(s, &result);
    }
    return result;
}

gf_ast *gf_leaving_shadow(gf_shadows *s, gf_ast **value, const char *name)
{
    enum { MAX_COMPONENTS = 64 };
    const bool nan = (*value)->type->components <= MAX_COMPONENTS &&
                     gf_facts_may_store_nan(s->facts, *value);
    gf_ast *shadow = gf_shadow_of(s, value);
    if (!nan)
        return gf_shadow_reduce(s, shadow);
    gf_shadow_keep(s, &shadow);
    return check_parts(s, shadow, gf_shadow_keep(s, value), name);
}

/* A float could not hold every integer, so those are chosen by arithmetic. */
static gf_ast *poisoned(gf_shadows *s, gf_ast *color, gf_ast *shadow)
{
    gf_unit *unit = s->unit;
    const gf_token *at = color->token;
    if (color->type->kind == GF_TYPE_FLOAT)
        return GF_EXPRESSION(unit, at, "gf_poisoned($0, $1)", color, shadow);
    gf_ast *kept = GF_EXPRESSION(unit, at, "gf_is_zero($0)",
                                 gf_ast_clone(unit, shadow)),
           *poison =
               GF_EXPRESSION(unit, at, "gf_poisoned(0.0 * $0, $0)", shadow);
    return GF_EXPRESSION(unit, at, "$0 * $1 + $2", color,
                         gf_build_construct(unit, at, color->type, &kept, 1),
                         gf_build_construct(unit, at, color->type, &poison, 1));
}

/* Returns a scalar shadow. */
static gf_ast *check_stored(gf_shadows *s, gf_ast *place, bool is_color)
{
    gf_instrumentation *out = s->context->desc->instrumentation;
    const gf_fact fact = gf_facts_of(s->facts, gf_ast_variable(place));
    out->needed = true;
    out->hides_faults |=
        !is_color || (fact.wrong && (fact.hidden || !s->trusts_nan));
    out->spared_channels |=
        gf_facts_have_pole(s->facts)
            ? GF_ALL_ROWS
            : fact.spared | (GF_ALL_ROWS << place->type->rows & GF_ALL_ROWS);
    gf_ast *shadow = gf_output_shadow(s, place);
    if (s->explains && is_color)
        gf_ast_add(
            s->unit, s->into,
            gf_build_assign(s->unit, place->token, GF_OP_NONE,
                            gf_ast_clone(s->unit, place),
                            poisoned(s, place, gf_ast_clone(s->unit, shadow))));
    return gf_shadow_reduce(s, shadow);
}

/* `elements` has a bit for each element that has a target. */
static gf_ast *check_color(gf_shadows *s, gf_symbol *output, unsigned elements)
{
    gf_ast *whole = gf_build_variable(s->unit, output->token, output),
           *written = NULL;
    if (gf_type_is_flat(output->type) && elements)
        return check_stored(s, whole, true);
    for (int i = 0; i < output->type->length && elements >> i; i++) {
        if (elements >> i & 1)
            written = gf_shadow_merge(
                s, written,
                check_stored(s, gf_part_of(s->unit, whole, (size_t)i), true));
    }
    return written;
}

static unsigned stored_elements(const gf_shadows *s, const char *name)
{
    const gf_instrumentation *out = s->context->desc->instrumentation;
    for (size_t i = 0; i < out->stored.count; i++) {
        if (gf_text_equals(out->stored.items[i].name, name))
            return (1U << out->stored.items[i].count) - 1;
    }
    return 0;
}

static void copy_out(gf_shadows *s, const gf_stand_ins *all, int which)
{
    gf_unit *unit = s->unit;
    const gf_token *at = all->stand_in[which]->token;
    gf_ast *from = gf_build_variable(unit, at, all->stand_in[which]),
           *to = gf_build_variable(unit, at, all->built_in[which]);
    if (which != DATA)
        gf_ast_add(unit, s->into,
                   gf_build_assign(unit, at, GF_OP_NONE, to, from));
    for (size_t i = 0; which == DATA && all->elements >> i; i++) {
        if (all->elements >> i & 1)
            gf_ast_add(unit, s->into,
                       gf_build_assign(unit, at, GF_OP_NONE,
                                       gf_part_of(unit, to, i),
                                       gf_part_of(unit, from, i)));
    }
}

static gf_ast *check_built_ins(gf_shadows *s, const gf_stand_ins *all)
{
    gf_ast *written = NULL;
    for (int i = 0; i < GF_BUILT_IN_OUTPUTS; i++) {
        gf_symbol *output = all->stand_in[i];
        if (!output)
            continue;
        gf_ast *shadow = NULL;
        if (gf_output_may_be_wrong(s, output) && i <= DATA)
            shadow = check_color(s, output,
                                 stored_elements(s, built_in_names[i]) &
                                     (i == DATA ? all->elements : 1));
        else if (gf_output_may_be_wrong(s, output))
            shadow = check_stored(
                s, gf_build_variable(s->unit, output->token, output), false);
        if (i == DEPTH)
            gf_shadow_decide(s, gf_shadow_keep(s, &shadow));
        written = gf_shadow_merge(s, written, shadow);
        copy_out(s, all, i);
    }
    return written;
}

void gf_shadow_vertex(gf_shadows *s, const gf_stand_ins *stand_ins)
{
    gf_shadow_varyings(s);
    gf_shadow_escape(s, check_built_ins(s, stand_ins));
}

void gf_shadow_outputs(gf_shadows *s, const gf_stand_ins *stand_ins)
{
    const gf_ast *root = s->unit->root;
    if (s->unit->stage == GF_STAGE_VERTEX)
        gf_shadow_vertex(s, stand_ins);
    gf_ast *written = s->unit->stage == GF_STAGE_FRAGMENT
                          ? check_built_ins(s, stand_ins)
                          : NULL;
    for (int i = 0; i < GF_BUILT_IN_OUTPUTS; i++) {
        if (stand_ins->stand_in[i])
            stand_ins->stand_in[i]->qualifiers.storage = GF_STORAGE_NONE;
    }
    for (size_t i = 0; s->unit->stage == GF_STAGE_FRAGMENT && i < root->count;
         i++) {
        gf_symbol *output = root->child[i]->symbol;
        if (root->child[i]->kind == GF_AST_DECLARE &&
            output->qualifiers.storage == GF_STORAGE_OUT &&
            gf_output_may_be_wrong(s, output))
            written = gf_shadow_merge(
                s, written,
                check_color(s, output, stored_elements(s, output->name)));
    }
    if (written || s->escapes || s->explains || gf_facts_may_decide(s->facts))
        gf_shadow_report(s,
                         gf_quote_expression(s->unit, s->unit->main->token,
                                             "gf_decided", NULL, 0),
                         written);
}
