#include "glsl/passes/instrument/shadows.h"

static const gf_type *shadow_struct(gf_shadows *s, const gf_type *type)
{
    gf_unit *unit = s->unit;
    const gf_symbol *model = type->record;
    for (size_t i = 0; i < s->structs.count; i++) {
        if (s->structs.items[i].record == model)
            return s->structs.items[i].type;
    }
    gf_type *shadow = GF_NEW(unit->arena, gf_type);
    *shadow = *type;
    shadow->record = gf_symbol_create(unit, GF_SYMBOL_STRUCT, "gf_shadows",
                                      shadow, model->token);
    shadow->record->global = true;
    for (size_t i = 0; i < model->members.count; i++) {
        const gf_symbol *own = model->members.items[i];
        gf_symbol *member =
            gf_symbol_create(unit, GF_SYMBOL_MEMBER, own->name,
                             gf_shadow_type(s, own->type), own->token);
        member->offset = own->offset;
        *GF_PUSH(unit->arena, &shadow->record->members) = member;
    }
    gf_ast_add(unit, s->globals,
               gf_ast_create(unit,
                             (gf_ast){GF_AST_RECORD, .token = model->token,
                                      .symbol = shadow->record},
                             NULL, 0));
    *GF_PUSH(unit->arena, &s->structs) = (gf_shadow_struct){model, shadow};
    *GF_PUSH(unit->arena, &s->structs) =
        (gf_shadow_struct){shadow->record, shadow};
    return shadow;
}

const gf_type *gf_shadow_type(gf_shadows *s, const gf_type *type)
{
    if (type->record)
        return shadow_struct(s, type);
    return type->kind == GF_TYPE_ARRAY
               ? gf_type_array(s->unit->arena, gf_shadow_type(s, type->element),
                               type->length)
               : gf_type_with_kind(type, GF_TYPE_FLOAT);
}

gf_ast *gf_shadow_declare(gf_shadows *s, const char *name, const gf_type *type,
                          gf_qualifiers qualifiers, const gf_token *at)
{
    const gf_type *shadow = gf_shadow_type(s, type);
    gf_ast *use = gf_pass_variable(s->context, s->globals, name, shadow, at);
    use->symbol->global = true;
    use->symbol->qualifiers = qualifiers;
    return use;
}

static bool is_parameter(const gf_symbol *variable)
{
    return !variable->global &&
           variable->definition->parent->kind == GF_AST_FUNCTION;
}

static unsigned add_unset_site(gf_shadows *s, const gf_symbol *symbol)
{
    gf_instrumentation *out = s->context->desc->instrumentation;
    const char *name = symbol->token->word->text;
    gf_site *site = gf_site_add(s->context, GF_SITE_UNSET, symbol->token);
    if (symbol->kind == GF_SYMBOL_FUNCTION)
        site->problem = gf_arena_format(
            out->arena, "'%s' ends without returning a value", name);
    else if (symbol->qualifiers.storage == GF_STORAGE_OUT)
        site->problem = gf_arena_format(
            out->arena, "the %s '%s' is left unset",
            symbol->global || !symbol->definition ? "output" : "out parameter",
            name);
    else
        site->problem =
            gf_arena_format(out->arena, "'%s' is used before it is set", name);
    if (gf_type_is_flat(symbol->type))
        site->operands[0] = gf_site_describe(s->context, symbol->type, NULL);
    return (unsigned)out->sites.count;
}

const gf_shadow *gf_shadow_find(gf_shadows *s, const gf_symbol *symbol)
{
    enum { MAX_UNPACKED = 128 };
    if (symbol->id >= s->symbol_count || !gf_facts_of(s->facts, symbol).wrong)
        return NULL;
    gf_shadow *shadow = &s->by_symbol[symbol->id];
    if (shadow->variable)
        return shadow;
    const gf_type *type = symbol->type;
    if (gf_starts_unset(symbol) && !s->context->web)
        shadow->unset = add_unset_site(s, symbol);
    shadow->packed =
        shadow->unset && symbol->kind == GF_SYMBOL_VARIABLE &&
        type->kind == GF_TYPE_ARRAY && type->components > MAX_UNPACKED &&
        gf_type_is_flat(type->element) && symbol->subscripts == symbol->uses &&
        !symbol->qualifiers.storage && !is_parameter(symbol);
    shadow->variable =
        shadow->packed && !symbol->global
            ? gf_symbol_create(s->unit, GF_SYMBOL_VARIABLE, "gf_shadow",
                               gf_shadow_type(s, type), symbol->token)
            : gf_shadow_declare(
                  s, "gf_shadow", type,
                  (gf_qualifiers){.storage = symbol->qualifiers.storage ==
                                                     GF_STORAGE_SHARED
                                                 ? GF_STORAGE_SHARED
                                                 : GF_STORAGE_NONE},
                  symbol->token)
                  ->symbol;
    return shadow;
}

static bool is_cheap(const gf_ast *node)
{
    if (node->constant || node->kind == GF_AST_VARIABLE ||
        !node->type->components)
        return true;
    return gf_ast_selects(node) && is_cheap(node->child[0]) &&
           (node->count == 1 || is_cheap(node->child[1]));
}

gf_ast *gf_shadow_keep(gf_shadows *s, gf_ast **node)
{
    if (*node && !is_cheap(*node))
        *node = gf_pass_save(s->context, *node, s->into);
    return *node ? gf_ast_clone(s->unit, *node) : NULL;
}

static gf_ast *construct(gf_shadows *s, const gf_type *type, gf_ast **parts,
                         const gf_token *at)
{
    return gf_build_construct(s->unit, at, type, parts, gf_part_count(type));
}

gf_ast *gf_shadow_spread(gf_shadows *s, gf_ast *shadow, const gf_type *type,
                         const gf_token *at)
{
    type = gf_shadow_type(s, type);
    if (!shadow)
        return gf_build_value(s->unit, at, type, NULL);
    if (gf_type_equals(shadow->type, type))
        return shadow;
    if (gf_type_is_flat(type))
        return gf_build_construct(s->unit, at, type, &shadow, 1);
    gf_ast **parts =
        GF_NEW_ARRAY(s->unit->arena, gf_ast *, gf_part_count(type));
    for (size_t i = 0; i < gf_part_count(type); i++)
        parts[i] =
            gf_shadow_spread(s, gf_shadow_keep(s, &shadow),
                             type->record ? type->record->members.items[i]->type
                                          : gf_type_indexed(type),
                             at);
    return construct(s, type, parts, at);
}

gf_ast *gf_shadow_reduce(gf_shadows *s, gf_ast *shadow)
{
    if (!shadow || gf_type_is_scalar(shadow->type))
        return shadow;
    /* One that was spread is still there to be had. */
    if (shadow->kind == GF_AST_CONSTRUCT && shadow->count == 1 &&
        gf_type_is_scalar(shadow->child[0]->type))
        return shadow->child[0];
    gf_shadow_keep(s, &shadow);
    gf_ast *result = NULL;
    for (size_t i = 0; i < gf_part_count(shadow->type); i++)
        result = gf_shadow_merge(
            s, result, gf_shadow_reduce(s, gf_part_of(s->unit, shadow, i)));
    return result;
}

gf_ast *gf_shadow_merge(gf_shadows *s, gf_ast *a, gf_ast *b)
{
    if (!a || !b)
        return a ? a : b;
    if (gf_type_is_scalar(a->type) && !gf_type_is_scalar(b->type))
        return gf_shadow_merge(s, b, a);
    if (gf_type_is_flat(a->type))
        return GF_EXPRESSION(s->unit, a->token, "max($0, $1)", a, b);
    gf_shadow_keep(s, &a);
    gf_shadow_keep(s, &b);
    const size_t count = gf_part_count(a->type);
    gf_ast **parts = GF_NEW_ARRAY(s->unit->arena, gf_ast *, count);
    for (size_t i = 0; i < count; i++)
        parts[i] = gf_shadow_merge(s, gf_part_of(s->unit, a, i),
                                   gf_type_is_scalar(b->type)
                                       ? gf_ast_clone(s->unit, b)
                                       : gf_part_of(s->unit, b, i));
    return construct(s, a->type, parts, a->token);
}

gf_ast *gf_shadow_origin(gf_shadows *s, const gf_token *at, bool only_if_nan)
{
    const double number =
        (double)s->context->desc->instrumentation->sites.count;
    return gf_build_literal(s->unit, at, GF_TYPE_FLOAT,
                            only_if_nan ? number * GF_NAN_ORIGIN_SCALE
                                        : number);
}
