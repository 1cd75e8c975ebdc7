/* Lists the uniforms, inputs and outputs of a stage, as the author reaches
 * them. A driver's reflection would drop the unused ones, and shorten arrays.
 */
#include "base/text.h"
#include "glsl/bounds.h"
#include "glsl/module.h"

typedef struct {
    gf_arena *arena;
    gf_diags *diags;
    gf_glsl_variables *list;
    size_t visits;
} lister;

static bool flatten(lister *l, gf_glsl_variable variable, const gf_type *type);

static const char *join(lister *l, const char *outer, const char *member)
{
    return outer ? gf_arena_format(l->arena, "%s.%s", outer, member) : member;
}

/* `outer.name` is NULL for what is reached directly. */
static gf_glsl_variable describe(lister *l, gf_glsl_variable outer,
                                 const gf_symbol *symbol)
{
    const gf_qualifiers *is = &symbol->qualifiers;
    gf_glsl_variable variable = outer;
    variable.name = join(l, outer.name, symbol->name);
    variable.driver_name =
        join(l, outer.driver_name, gf_names_for_driver(l->arena, symbol));
    variable.referenced =
        symbol->referenced && (!outer.name || outer.referenced);
    variable.flat |= is->flat;
    variable.location = is->has_location ? is->location : -1;
    if (!outer.name || outer.in_block)
        variable.span = gf_token_site(symbol->token);
    return variable;
}

static bool flatten_parts(lister *l, gf_glsl_variable outer,
                          const gf_type *type, int length)
{
    for (size_t i = 0; type->record && i < type->record->members.count; i++) {
        const gf_symbol *member = type->record->members.items[i];
        if (!member->built_in &&
            !flatten(l, describe(l, outer, member), member->type))
            return false;
    }
    for (int i = 0; i < length; i++) {
        gf_glsl_variable element = outer;
        element.name = gf_arena_format(l->arena, "%s[%d]", outer.name, i);
        element.driver_name =
            gf_arena_format(l->arena, "%s[%d]", outer.driver_name, i);
        if (!flatten(l, element, type->element))
            return false;
    }
    return true;
}

static gf_glsl_base base_of(const gf_type *type)
{
    static const char *const names[GF_GLSL_OTHER] = {
        "float", "double",    "int",       "uint",
        "bool",  "sampler2D", "sampler3D", "samplerCube"};
    const char *name = gf_type_is_numeric(type)
                           ? gf_type_numeric(type->kind, 1, 1)->name
                           : type->name;
    gf_glsl_base base = 0;
    while (base < GF_GLSL_OTHER && !gf_text_equals(name, names[base]))
        base++;
    return base;
}

static bool flatten(lister *l, gf_glsl_variable variable, const gf_type *type)
{
    if (++l->visits > 2 * (size_t)GF_GLSL_MAX_VARIABLES ||
        l->list->count >= GF_GLSL_MAX_VARIABLES)
        return GF_FAIL(l->diags, GF_DIAG_LIMIT, variable.span,
                       "too many members: the limit is %d uniforms",
                       GF_GLSL_MAX_VARIABLES);
    const bool is_array = type->kind == GF_TYPE_ARRAY;
    const int length = !is_array              ? 0
                       : type->length         ? type->length
                       : type->implied_length ? type->implied_length
                                              : 1;
    const gf_type *element = is_array ? type->element : type;
    if (element->kind >= GF_TYPE_STRUCT)
        return flatten_parts(l, variable, type, length);
    const bool numeric = gf_type_is_numeric(element);
    variable.type_name = element->name;
    variable.array_length = length;
    variable.base = base_of(element);
    variable.rows = numeric ? element->rows : 1;
    variable.columns = numeric ? element->columns : 1;
    *GF_PUSH(l->arena, l->list) = variable;
    return true;
}

static bool list_global(lister *l, const gf_ast *node)
{
    const gf_symbol *global = node->symbol;
    const gf_symbol *block = gf_type_block(global->type);
    gf_glsl_variable variable = describe(
        l, (gf_glsl_variable){.in_block = block, .initialised = node->count},
        global);
    if (block)
        variable.driver_name = gf_names_for_driver(l->arena, block);
    if (block && global->qualifiers.storage == GF_STORAGE_BUFFER) {
        /* Nothing can give a storage block a value, so it is listed whole. */
        for (size_t i = 0; i < block->members.count; i++)
            variable.referenced |= block->members.items[i]->referenced;
        variable.name = block->name;
        return flatten(l, variable, &(gf_type){.name = "buffer"});
    }
    if (block == global)
        variable.name = variable.driver_name = NULL;
    return flatten(l, variable, global->type);
}

bool gf_glsl_reflect(gf_glsl *shader, gf_diags *diags)
{
    const gf_unit *unit = &shader->module->unit;
    lister l = {unit->arena, .diags = diags};
    for (size_t i = 0; i < unit->root->count; i++) {
        const gf_ast *node = unit->root->child[i];
        const gf_storage storage = node->symbol->qualifiers.storage;
        l.list = storage == GF_STORAGE_IN    ? &shader->inputs
                 : storage == GF_STORAGE_OUT ? &shader->outputs
                                             : &shader->uniforms;
        if (node->kind != GF_AST_FUNCTION &&
            gf_symbol_is_interface(node->symbol) && !node->symbol->built_in &&
            !list_global(&l, node))
            return false;
    }
    return true;
}
