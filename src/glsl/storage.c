#include "glsl/storage.h"

#include "glsl/ast/layout.h"
#include "glsl/module.h"

enum { MAX_INNER_ELEMENTS = 16, MAX_FIELDS = 1 << 20 };

typedef struct {
    gf_arena *arena;
    const gf_storage_selection *selection;
    gf_storage_fields fields;
} lister;

static void list_vector(lister *l, const gf_layout_part *part, const char *name)
{
    const gf_type *type = part->type;
    const double last = gf_layout_part_of(part, (size_t)type->rows - 1).offset;
    const gf_glsl_base base = type->kind == GF_TYPE_FLOAT    ? GF_GLSL_FLOAT
                              : type->kind == GF_TYPE_DOUBLE ? GF_GLSL_DOUBLE
                              : type->kind == GF_TYPE_INT    ? GF_GLSL_INT
                                                             : GF_GLSL_UINT;
    if (last + (base == GF_GLSL_DOUBLE ? 8 : 4) <=
        (double)l->selection->size_bytes)
        *GF_PUSH(l->arena, &l->fields) = (gf_storage_field){
            name, base, type->rows, (size_t)part->offset,
            (size_t)(gf_layout_part_of(part, 1).offset - part->offset)};
}

static void list(lister *l, const gf_layout_part *whole, const char *name,
                 int depth)
{
    const gf_type *type = whole->type;
    const gf_storage_selection *selection = l->selection;
    if (whole->offset >= (double)selection->size_bytes ||
        l->fields.count >= MAX_FIELDS)
        return;
    if (gf_type_is_numeric(type) && type->columns == 1) {
        list_vector(l, whole, name);
        return;
    }
    for (size_t i = 0; type->record && i < type->record->members.count; i++) {
        const gf_layout_part part = gf_layout_part_of(whole, i);
        list(l, &part,
             gf_arena_format(l->arena, "%s%s%s", name, *name ? "." : "",
                             type->record->members.items[i]->name),
             depth + 1);
    }
    const bool chosen = depth == 1 && type->kind == GF_TYPE_ARRAY;
    const int length = gf_type_length(type);
    for (size_t i = 0; !type->record && i < (chosen ? selection->element_count
                                                    : MAX_INNER_ELEMENTS);
         i++) {
        const size_t index = chosen ? (size_t)selection->elements[i] : i;
        const gf_layout_part part = gf_layout_part_of(whole, index);
        if (!length || index < (size_t)length)
            list(l, &part, gf_arena_format(l->arena, "%s[%zu]", name, index),
                 depth + 1);
    }
}

gf_storage_fields gf_storage_list(gf_arena *arena, const gf_glsl *shader,
                                  const gf_glsl_variable *block,
                                  const gf_storage_selection *selection)
{
    lister l = {arena, selection, {0}};
    const gf_layout_part whole =
        gf_layout_block(&shader->module->unit, block->global);
    list(&l, &whole, "", 0);
    return l.fields;
}
