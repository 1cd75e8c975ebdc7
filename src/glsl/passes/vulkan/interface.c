#include "glsl/passes/vulkan/vulkan.h"

#include "glsl/ast/layout.h"

/* A scene gives each resource by its name. */
#define DESCRIPTOR "set binding push_constant input_attachment_index"

/* It also sets each member of a uniform block by name, wherever that lies. */
#define PLACEMENT "std140 std430 scalar offset align"

static void drop(gf_unit *unit, gf_symbol *symbol, const char *names)
{
    symbol->qualifiers.layout =
        gf_layout_without(unit->arena, &symbol->qualifiers.layout, names);
}

static void add(gf_unit *unit, gf_symbol *symbol, const char *name)
{
    *GF_PUSH(unit->arena, &symbol->qualifiers.layout) =
        (gf_layout_id){name, -1};
}

/* Vulkan links by number, so two stages may use one name for different things.
 */
static void name_apart(gf_unit *unit, gf_symbol *symbol)
{
    symbol->driver_name = gf_arena_format(unit->arena, "gf_stage%d_%s",
                                          (int)unit->stage, symbol->name);
}

static void lower_storage_block(gf_unit *unit, size_t index, gf_symbol *block)
{
    static const char packings[] = "std140 std430 scalar";
    const gf_layout_id *packing =
        gf_layout_find(&block->qualifiers.layout, packings);
    if (!packing)
        packing =
            gf_layout_find_default(unit, index, GF_STORAGE_BUFFER, packings);
    if (!packing)
        add(unit, block, "std430");
    else if (gf_words_listed("scalar", packing->name))
        gf_unit_fail(unit, block->token,
                     "OpenGL has no scalar layout for the storage block '%s'",
                     block->name)
            ->hint = "use layout(std430), which differs only in how it aligns "
                     "vectors";
}

static void lower_block(gf_unit *unit, size_t index, gf_symbol *block)
{
    const bool storage = block->qualifiers.storage == GF_STORAGE_BUFFER;
    drop(unit, block, storage ? DESCRIPTOR : DESCRIPTOR " " PLACEMENT);
    name_apart(unit, block);
    if (storage)
        lower_storage_block(unit, index, block);
    for (size_t i = 0; i < block->members.count; i++) {
        gf_symbol *member = block->members.items[i];
        if (!storage)
            drop(unit, member, PLACEMENT);
        if (member->kind == GF_SYMBOL_VARIABLE)
            name_apart(unit, member);
    }
}

/* An array of descriptors may leave its size to the application. */
static void give_size(gf_unit *unit, gf_symbol *variable)
{
    gf_type *type = (gf_type *)variable->type;
    if (type->kind != GF_TYPE_ARRAY || type->length)
        return;
    const double *given = gf_unit_specialisation(unit, variable->name);
    const int least = type->implied_length ? type->implied_length : 1;
    *type = *gf_type_array(unit->arena, type->element,
                           given && *given > least ? (int)*given : least);
    variable->qualifiers.open_ended = true;
}

void gf_vulkan_lower_interface(gf_unit *unit)
{
    for (size_t i = 0; i < unit->root->count; i++) {
        const gf_ast *node = unit->root->child[i];
        gf_symbol *global = node->symbol, *block = gf_type_block(global->type);
        const gf_storage storage = global->qualifiers.storage;
        if (storage != GF_STORAGE_UNIFORM && storage != GF_STORAGE_BUFFER)
            continue;
        if (node->kind == GF_AST_QUALIFY && storage == GF_STORAGE_UNIFORM) {
            drop(unit, global, PLACEMENT);
            add(unit, global, "std140");
        } else if (block) {
            lower_block(unit, i, block);
            give_size(unit, global);
        } else if (gf_type_innermost(global->type)->kind == GF_TYPE_OPAQUE) {
            drop(unit, global, DESCRIPTOR);
            name_apart(unit, global);
            give_size(unit, global);
        }
    }
}
