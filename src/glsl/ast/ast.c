#include "glsl/ast/ast.h"

#include "base/text.h"
#include "glsl/ast/constant.h"

#include <assert.h>

enum { MAX_ERRORS = 10 };

const gf_operator_info gf_operators[] = {
    {"", 1},    {"||", 3},  {"^^", 4},  {"&&", 5},  {"==", 9}, {"!=", 9},
    {"<", 10},  {">", 10},  {"<=", 10}, {">=", 10}, {"|", 6},  {"^", 7},
    {"&", 8},   {"<<", 11}, {">>", 11}, {"%", 13},  {"+", 12}, {"-", 12},
    {"*", 13},  {"/", 13},  {"-", 14},  {"!", 14},  {"~", 14}, {"++", 14},
    {"--", 14}, {"++", 15}, {"--", 15},
};

gf_unit_error *gf_unit_fail(gf_unit *unit, const gf_token *token,
                            const char *format, ...)
{
    gf_unit_error *error = unit->errors.count < MAX_ERRORS
                               ? GF_PUSH(unit->arena, &unit->errors)
                               : GF_NEW(unit->arena, gf_unit_error);
    va_list arguments;
    va_start(arguments, format);
    *error = (gf_unit_error){
        GF_DIAG_SHADER, token,
        .message = gf_arena_vformat(unit->arena, format, arguments)};
    va_end(arguments);
    return error;
}

const double *gf_unit_specialisation(const gf_unit *unit, const char *name)
{
    for (size_t i = 0; i < unit->specialisations.count; i++) {
        if (gf_text_equals(unit->specialisations.items[i].name, name))
            return unit->specialisations.items[i].values;
    }
    return NULL;
}

gf_symbol *gf_symbol_create(gf_unit *unit, gf_symbol_kind kind,
                            const char *name, const gf_type *type,
                            const gf_token *token)
{
    gf_symbol *symbol = GF_NEW(unit->arena, gf_symbol);
    *symbol =
        (gf_symbol){kind, name, unit->symbol_count++, token, .type = type};
    return symbol;
}

void gf_symbol_add_parameter(gf_unit *unit, gf_symbol *function,
                             const gf_type *type, gf_storage storage)
{
    gf_symbol *parameter =
        gf_symbol_create(unit, GF_SYMBOL_VARIABLE, "", type, NULL);
    parameter->qualifiers.storage = storage;
    *GF_PUSH(unit->arena, &function->members) = parameter;
}

bool gf_symbol_is_interface(const gf_symbol *symbol)
{
    const gf_storage storage = symbol->qualifiers.storage;
    return symbol->global && storage > GF_STORAGE_CONST &&
           storage != GF_STORAGE_SHARED;
}

static gf_ast *allocate(gf_unit *unit, const gf_ast *model, size_t children)
{
    gf_ast *node = GF_NEW(unit->arena, gf_ast);
    *node = *model;
    node->count = node->capacity = children;
    node->child =
        children ? GF_NEW_ARRAY(unit->arena, gf_ast *, children) : NULL;
    return node;
}

gf_ast *gf_ast_create(gf_unit *unit, gf_ast node, gf_ast *const *children,
                      size_t count)
{
    gf_ast *result = allocate(unit, &node, count);
    result->type = node.type ? node.type : &gf_type_void;
    for (size_t i = 0; i < count; i++)
        result->child[i] = children[i];
    gf_ast_update(unit, result);
    return result;
}

gf_ast *gf_ast_of_symbol(gf_unit *unit, gf_ast_kind kind, const gf_token *token,
                         gf_symbol *symbol, gf_ast *const *children,
                         size_t count)
{
    const gf_ast node = {kind,
                         .type = kind < GF_AST_DECLARE ? symbol->type : NULL,
                         .token = token, .symbol = symbol};
    return gf_ast_create(unit, node, children, count);
}

gf_ast *gf_ast_empty(gf_unit *unit, gf_ast_kind kind, const gf_token *token)
{
    return gf_ast_create(unit, (gf_ast){kind, .token = token}, NULL, 0);
}

static void absorb(gf_ast *node, gf_ast *child)
{
    child->parent = node;
    node->height =
        child->height >= node->height ? child->height + 1 : node->height;
    node->effects.reads |= child->effects.reads;
    node->effects.writes |= child->effects.writes;
    node->effects.flags |= child->effects.flags;
}

void gf_ast_add(gf_unit *unit, gf_ast *parent, gf_ast *child)
{
    if (parent->kind == GF_AST_BLOCK && child->kind == GF_AST_BLOCK) {
        for (size_t i = 0; i < child->count; i++)
            gf_ast_add(unit, parent, child->child[i]);
        return;
    }
    parent->child = gf_arena_grow(unit->arena, parent->child, parent->count,
                                  &parent->capacity, sizeof(gf_ast *));
    parent->child[parent->count++] = child;
    absorb(parent, child);
}

void gf_ast_prepend(gf_unit *unit, gf_ast *block, gf_ast *statements)
{
    gf_ast rest = *block;
    block->child = NULL;
    block->count = block->capacity = 0;
    gf_ast_add(unit, block, statements);
    gf_ast_add(unit, block, &rest);
}

void gf_unit_begin_with(gf_unit *unit, gf_ast *statements)
{
    gf_ast_prepend(unit, gf_ast_body(unit->main->definition), statements);
}

static uint64_t bit_of(const gf_symbol *variable)
{
    if (!variable || variable->qualifiers.read_only)
        return 0;
    if (variable->qualifiers.storage >= GF_STORAGE_BUFFER)
        return GF_EFFECTS_MEMORY;
    return (uint64_t)1 << (variable->id % 31 + (variable->global ? 32 : 0));
}

static void add_own_effects(gf_ast *node)
{
    gf_effects *effects = &node->effects;
    if (node->kind == GF_AST_VARIABLE) {
        effects->reads = bit_of(node->symbol);
    } else if (node->kind == GF_AST_CALL) {
        const gf_symbol *callee = node->symbol;
        assert(callee);
        effects->reads |= callee->effects.reads;
        effects->writes |= callee->effects.writes;
        effects->flags |=
            callee->effects.flags |
            (callee->built_in || callee->library ? 0 : GF_EFFECT_CALL);
    } else if (gf_ast_is_loop(node)) {
        effects->flags &= ~(unsigned)(GF_EFFECT_BREAK | GF_EFFECT_CONTINUE);
        effects->flags |= GF_EFFECT_LOOP;
    } else if (node->kind == GF_AST_SWITCH) {
        effects->flags &= ~(unsigned)GF_EFFECT_BREAK;
    } else if (node->kind >= GF_AST_BREAK && node->kind <= GF_AST_RETURN) {
        static const unsigned jumps[] = {GF_EFFECT_BREAK, GF_EFFECT_CONTINUE,
                                         GF_EFFECT_DISCARD, GF_EFFECT_RETURN};
        effects->flags |= jumps[node->kind - GF_AST_BREAK];
    }
}

static void define_symbol(gf_ast *node)
{
    const gf_effects body = node->effects;
    assert(node->symbol);
    node->symbol->definition = node;
    if (node->kind == GF_AST_FUNCTION)
        node->symbol->effects = (gf_effects){
            body.reads & GF_EFFECTS_GLOBAL, body.writes & GF_EFFECTS_GLOBAL,
            body.flags & ~(unsigned)GF_EFFECT_RETURN};
}

void gf_ast_update(gf_unit *unit, gf_ast *node)
{
    node->height = 0;
    node->effects = (gf_effects){0};
    for (size_t i = 0; i < node->count; i++) {
        absorb(node, node->child[i]);
        if (gf_ast_writes(node, i))
            node->effects.writes |= bit_of(gf_ast_variable(node->child[i]));
    }
    add_own_effects(node);
    if (node->kind == GF_AST_DECLARE || node->kind == GF_AST_FUNCTION)
        define_symbol(node);
    if (node->kind < GF_AST_DECLARE)
        gf_constant_evaluate(unit, node);
}

static void copy_symbols(gf_unit *unit, const gf_ast *node, bool forget)
{
    for (size_t i = 0; i < node->count; i++)
        copy_symbols(unit, node->child[i], forget);
    if (node->kind != GF_AST_DECLARE && node->kind != GF_AST_FUNCTION)
        return;
    gf_symbol *copy = forget ? NULL : GF_NEW(unit->arena, gf_symbol);
    if (copy) {
        *copy = *node->symbol;
        copy->id = unit->symbol_count++;
        if (node->kind == GF_AST_FUNCTION)
            copy->members = (gf_symbols){0};
        for (size_t i = 0; node->kind == GF_AST_FUNCTION && i + 1 < node->count;
             i++)
            *GF_PUSH(unit->arena, &copy->members) =
                node->child[i]->symbol->copy;
    }
    node->symbol->copy = copy;
}

static gf_ast *copy_nodes(gf_unit *unit, const gf_ast *node)
{
    gf_ast *copy = allocate(unit, node, node->count);
    if (node->symbol && node->symbol->copy)
        copy->symbol = node->symbol->copy;
    for (size_t i = 0; i < node->count; i++)
        copy->child[i] = copy_nodes(unit, node->child[i]);
    gf_ast_update(unit, copy);
    return copy;
}

gf_ast *gf_ast_clone(gf_unit *unit, const gf_ast *node)
{
    copy_symbols(unit, node, false);
    gf_ast *copy = copy_nodes(unit, node);
    if (node == unit->root && unit->main)
        unit->main = unit->main->copy;
    copy_symbols(unit, node, true);
    return copy;
}

bool gf_ast_writes(const gf_ast *node, size_t index)
{
    if (node->kind == GF_AST_CALL)
        return index < node->symbol->members.count &&
               node->symbol->members.items[index]->qualifiers.storage >=
                   GF_STORAGE_OUT;
    return index == 0 &&
           (node->kind == GF_AST_ASSIGN || node->op >= GF_OP_PRE_INCREMENT);
}

bool gf_ast_selects(const gf_ast *node)
{
    return node->kind >= GF_AST_INDEX && node->kind <= GF_AST_SWIZZLE;
}

gf_symbol *gf_ast_variable(const gf_ast *node)
{
    while (gf_ast_selects(node))
        node = node->child[0];
    return node->kind == GF_AST_VARIABLE ? node->symbol : NULL;
}

bool gf_ast_is_loop(const gf_ast *node)
{
    return node->kind == GF_AST_FOR || node->kind == GF_AST_DO;
}

bool gf_ast_calls(const gf_ast *node, const char *names)
{
    return node->kind == GF_AST_CALL && node->symbol->built_in &&
           gf_words_listed(names, node->symbol->name);
}

bool gf_ast_scalar(const gf_ast *node, double *value)
{
    const double *all = node->value.components;
    if (!all || node->value.approximate || !gf_type_is_numeric(node->type))
        return false;
    for (size_t i = 1; i < node->type->components; i++) {
        if (all[i] != all[0])
            return false;
    }
    *value = all[0];
    return true;
}

gf_ast *gf_ast_body(const gf_ast *node)
{
    return node->child[node->count - 1];
}
