/* Lists the uniforms, inputs and outputs of a stage, as the author reaches
 * them. A driver's reflection would drop the unused ones, and shorten arrays.
 */
#include "base/text.h"
#include "glsl/ast/analysis.h"
#include "glsl/ast/layout.h"
#include "glsl/bounds.h"
#include "glsl/module.h"

#include <string.h>

typedef struct {
    gf_arena *arena;
    gf_diags *diags;
    gf_glsl_variables *list;
    size_t visits;
    const gf_unit *unit;
    const gf_access *accesses; /* once they are needed */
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
        "float",     "double",      "int", "uint", "bool",   "sampler2D",
        "sampler3D", "samplerCube", "",    "",     "buffer", "sampler"};
    const char *name = gf_type_is_numeric(type)
                           ? gf_type_numeric(type->kind, 1, 1)->name
                           : type->name;
    gf_glsl_base base = 0;
    while (base < GF_GLSL_OTHER && !gf_text_equals(name, names[base]))
        base++;
    if (base < GF_GLSL_OTHER || type->kind != GF_TYPE_OPAQUE)
        return base;
    return strstr(name, "sampler") || type->separate ? GF_GLSL_SAMPLER
           : strstr(name, "image")                   ? GF_GLSL_IMAGE
                                                     : GF_GLSL_OTHER;
}

static void describe_texture(lister *l, const gf_type *type,
                             gf_glsl_texture *texture)
{
    const char *shape = type->name + strcspn(type->name, "123BC");
    texture->shadow = gf_text_ends(shape, "Shadow");
    texture->shape =
        gf_arena_copy(l->arena, shape,
                      strlen(shape) - (texture->shadow ? strlen("Shadow") : 0));
    texture->texel = base_of(type->element);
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
    if (gf_glsl_is_sampler(variable.base) || variable.base == GF_GLSL_IMAGE)
        describe_texture(l, element, &variable.texture);
    *GF_PUSH(l->arena, l->list) = variable;
    return true;
}

static void note_access(lister *l, const gf_symbol *symbol,
                        gf_glsl_variable *variable)
{
    l->accesses = l->accesses ? l->accesses : gf_find_accesses(l->unit);
    variable->read |= (l->accesses[symbol->id] & GF_ACCESS_READ) != 0;
    variable->written |= (l->accesses[symbol->id] & GF_ACCESS_WRITE) != 0;
}

static bool list_storage_block(lister *l, size_t index,
                               gf_glsl_variable variable)
{
    static const gf_type buffer = {.name = "buffer"};
    const gf_symbol *global = l->unit->root->child[index]->symbol;
    note_access(l, global, &variable);
    for (size_t i = 0; i < global->members.count; i++) {
        variable.referenced |= global->members.items[i]->referenced;
        note_access(l, global->members.items[i], &variable);
    }
    variable.global = index;
    variable.least_bytes = gf_layout_block_bytes(l->unit, index);
    return flatten(l, variable,
                   global->type->kind == GF_TYPE_ARRAY
                       ? gf_type_array(l->arena, &buffer, global->type->length)
                       : &buffer);
}

/* It is the only identifier of an image's layout that has no value. */
static const char *image_format(const gf_layout *layout)
{
    for (size_t i = layout->count; i-- > 0;) {
        if (layout->items[i].value < 0)
            return layout->items[i].name;
    }
    return NULL;
}

/* `index` is the node's place among the globals. */
static bool list_global(lister *l, const gf_ast *node, size_t index)
{
    const gf_symbol *global = node->symbol;
    const gf_symbol *block = gf_type_block(global->type);
    gf_glsl_variable variable = describe(
        l, (gf_glsl_variable){.in_block = block, .initialised = node->count},
        global);
    const gf_layout_id *binding =
        gf_layout_find(&(block ? block : global)->qualifiers.layout, "binding");
    variable.binding = binding ? binding->value : -1;
    variable.vulkan = l->unit->vulkan;
    variable.specialisation = global->qualifiers.specialisation;
    variable.open_array = global->qualifiers.open_ended ? global->name : NULL;
    variable.texture.sampler = global->sampler_name;
    if (block) {
        variable.driver_name = gf_names_for_driver(l->arena, block);
        variable.block_name = block->name;
        variable.instance_name = block == global ? NULL : global->name;
    }
    if (block && global->qualifiers.storage == GF_STORAGE_BUFFER)
        return list_storage_block(l, index, variable);
    if (block == global)
        variable.name = variable.driver_name = NULL;
    const gf_type *element = gf_type_innermost(global->type);
    if (!element->record && base_of(element) == GF_GLSL_IMAGE) {
        variable.texture.format = image_format(&global->qualifiers.layout);
        note_access(l, global, &variable);
    }
    return flatten(l, variable, global->type);
}

static void describe_invocations(gf_glsl *shader)
{
    static const char *const axes[] = {"local_size_x", "local_size_y",
                                       "local_size_z"};
    const gf_unit *unit = &shader->module->unit;
    const size_t count = unit->root->count;
    const gf_layout_id *primitive = gf_layout_find_default(
        unit, count, GF_STORAGE_IN,
        "points lines triangles lines_adjacency triangles_adjacency");
    shader->input_primitive = primitive ? primitive->name : NULL;
    for (size_t i = 0; i < GF_COUNT(axes); i++) {
        const gf_layout_id *size =
            gf_layout_find_default(unit, count, GF_STORAGE_IN, axes[i]);
        shader->local_size[i] = size ? size->value : 1;
    }
}

bool gf_glsl_reflect(gf_glsl *shader, gf_diags *diags)
{
    const gf_unit *unit = &shader->module->unit;
    lister l = {unit->arena, .diags = diags, .unit = unit};
    describe_invocations(shader);
    for (size_t i = 0; i < unit->root->count; i++) {
        const gf_ast *node = unit->root->child[i];
        const gf_storage storage = node->symbol->qualifiers.storage;
        l.list = storage == GF_STORAGE_IN    ? &shader->inputs
                 : storage == GF_STORAGE_OUT ? &shader->outputs
                                             : &shader->uniforms;
        if (node->kind != GF_AST_FUNCTION && !node->symbol->built_in &&
            (gf_symbol_is_interface(node->symbol) ||
             node->symbol->qualifiers.specialisation) &&
            !list_global(&l, node, i))
            return false;
    }
    const gf_ast *separate = shader->module->separate;
    l.list = &shader->uniforms;
    for (size_t i = 0; separate && i < separate->count; i++) {
        if (!list_global(&l, separate->child[i], 0))
            return false;
    }
    return true;
}
