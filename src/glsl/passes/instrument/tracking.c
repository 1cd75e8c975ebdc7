#include "glsl/passes/instrument/tracking.h"

#include "base/text.h"

bool gf_checks_nan(const gf_pass_context *context)
{
    return !context->web && !context->desc->instrumentation->allow_nan;
}

bool gf_is_tracked(const gf_symbol *variable)
{
    const gf_storage storage = variable->qualifiers.storage;
    return !variable->built_in &&
           (variable->definition || storage == GF_STORAGE_OUT) &&
           variable->type->components &&
           (storage <= GF_STORAGE_CONST || storage == GF_STORAGE_OUT ||
            storage == GF_STORAGE_INOUT ||
            (storage == GF_STORAGE_SHARED && variable->maybe_unset));
}

bool gf_is_followed(const gf_ast *node)
{
    return node->type->components ||
           (node->kind == GF_AST_INDEX &&
            node->child[0]->kind == GF_AST_VARIABLE &&
            gf_text_equals(node->child[0]->symbol->name, "gl_in"));
}

bool gf_is_memory(const gf_symbol *variable)
{
    if (variable && variable->built_in)
        return gf_words_listed("gl_PointSize gl_ClipDistance gl_CullDistance "
                               "gl_Layer gl_SampleMask",
                               variable->name);
    return variable && variable->qualifiers.storage >= GF_STORAGE_BUFFER &&
           !gf_is_tracked(variable);
}

bool gf_starts_unset(const gf_symbol *symbol)
{
    return symbol->maybe_unset ||
           (gf_is_tracked(symbol) && !symbol->definition);
}

bool gf_tests_for_nan(const gf_ast *node)
{
    return gf_ast_calls(node, "isnan isinf") ||
           ((node->op == GF_OP_EQUAL || node->op == GF_OP_NOT_EQUAL ||
             gf_ast_calls(node, "equal notEqual")) &&
            gf_same_expression(node->child[0], node->child[1]));
}

bool gf_is_self_contained(const gf_unit *unit, const gf_symbol *function)
{
    return function != unit->main && !function->effects.writes &&
           !(function->effects.flags & GF_EFFECT_DISCARD);
}

static bool add_dependent(const gf_ast *place, gf_dependents *dependents)
{
    enum { MAX_COMPONENTS = 64 };
    for (const gf_ast *at = place; gf_ast_selects(at); at = at->child[0]) {
        if (at->kind == GF_AST_INDEX && !at->child[1]->constant)
            place = at->child[0];
    }
    for (size_t i = 0; i < dependents->count; i++) {
        if (gf_same_expression(dependents->places[i], place))
            return true;
    }
    const gf_symbol *variable = gf_ast_variable(place);
    if (!variable || !gf_is_tracked(variable) ||
        place->type->components > MAX_COMPONENTS ||
        dependents->count == GF_MAX_DEPENDENTS)
        return false;
    dependents->places[dependents->count++] = place;
    return true;
}

static bool add_dependents(const gf_ast *node, gf_dependents *dependents)
{
    bool listed = node->kind != GF_AST_CALL || !node->symbol->effects.writes;
    for (size_t i = 0; listed && node->effects.writes && i < node->count; i++)
        listed = gf_ast_writes(node, i)
                     ? add_dependent(node->child[i], dependents)
                     : add_dependents(node->child[i], dependents);
    return listed;
}

bool gf_find_dependents(const gf_ast *node, gf_dependents *dependents)
{
    enum { MAX_HEIGHT = 64 }; /* or a chain of `else if` would be quadratic */
    dependents->count = 0;
    return node->kind == GF_AST_IF && node->height < MAX_HEIGHT &&
           !(node->effects.flags & GF_EFFECT_JUMP) &&
           add_dependents(node, dependents);
}
