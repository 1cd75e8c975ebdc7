/* Constants that a layout qualifier sets. They may size an array, so they are
 * settled while parsing. */
#include "glsl/ast/layout.h"
#include "glsl/ast/parser.h"

#include <string.h>

static gf_symbol *find_constant(const gf_parser *p, int id)
{
    for (size_t i = 0; i < p->constants.count; i++) {
        if (p->constants.items[i]->offset == (size_t)id)
            return p->constants.items[i];
    }
    return NULL;
}

static gf_ast *add_constant(gf_parser *p, gf_symbol *variable, int id,
                            gf_ast *value)
{
    gf_unit *unit = p->unit;
    variable->qualifiers.specialisation = true;
    variable->offset = (size_t)id;
    *GF_PUSH(unit->arena, &p->constants) = variable;
    const double *given = gf_unit_specialisation(unit, variable->name);
    if (!given)
        return value;
    const gf_type_kind kind = variable->type->kind;
    return gf_build_literal(unit, value->token, kind,
                            kind == GF_TYPE_BOOL ? *given != 0 : *given);
}

gf_ast *gf_parser_specialise(gf_parser *p, gf_symbol *variable, gf_ast *value)
{
    gf_unit *unit = p->unit;
    gf_qualifiers *is = &variable->qualifiers;
    const gf_layout_id *id = gf_layout_find(&is->layout, "constant_id");
    if (!id || !unit->vulkan)
        return value;
    const gf_symbol *earlier = find_constant(p, id->value);
    if (id->value < 0 || !variable->global || is->storage != GF_STORAGE_CONST ||
        !gf_type_is_scalar(variable->type) || !value || !value->constant)
        gf_unit_fail(unit, variable->token,
                     "the specialisation constant '%s' must be a global "
                     "`const` scalar with a constant initialiser",
                     variable->name);
    else if (earlier)
        gf_unit_fail(unit, variable->token, "'%s' already has the id %d",
                     earlier->name, id->value)
            ->hint = "if it is also a work group's size, declare it above that";
    else
        value = add_constant(p, variable, id->value, value);
    is->layout = gf_layout_without(unit->arena, &is->layout, "constant_id");
    return value;
}

static int specialise_size(gf_parser *p, const char *axis, int id, int size,
                           gf_ast *block)
{
    gf_unit *unit = p->unit;
    gf_symbol *constant = find_constant(p, id);
    if (!constant) {
        const gf_token *at = gf_parser_place(p);
        constant = gf_symbol_create(unit, GF_SYMBOL_VARIABLE, axis,
                                    GF_SCALAR(UINT), at);
        constant->global = true;
        constant->qualifiers =
            (gf_qualifiers){GF_STORAGE_CONST, .read_only = true};
        gf_ast *value = add_constant(
            p, constant, id, gf_build_literal(unit, at, GF_TYPE_UINT, size));
        constant->value = value->value;
        gf_ast_add(unit, block, gf_build_declare(unit, constant, value));
    }
    const double *value = constant->value.components;
    if (value && *value >= 1 && *value <= INT32_MAX)
        return (int)*value;
    gf_unit_fail(unit, constant->token,
                 "'%s' is a work group's size, and must be at least 1",
                 constant->name);
    return 1;
}

void gf_parser_size_work_group(gf_parser *p, gf_ast *qualification,
                               gf_ast *block)
{
    static const char *const axes[][2] = {{"local_size_x", "local_size_x_id"},
                                          {"local_size_y", "local_size_y_id"},
                                          {"local_size_z", "local_size_z_id"}};
    static const char name[] = "gl_WorkGroupSize";
    gf_unit *unit = p->unit;
    gf_layout *layout = &qualification->symbol->qualifiers.layout;
    if (qualification->symbol->qualifiers.storage != GF_STORAGE_IN)
        return;
    gf_symbol *variable = gf_parser_lookup(
        p, gf_words_add(unit->words, name, strlen(name)), NULL);
    const double *earlier = variable->value.components;
    double *sizes = GF_NEW_ARRAY(unit->arena, double, GF_COUNT(axes));
    for (size_t i = 0; i < GF_COUNT(axes); i++) {
        const gf_layout_id *given = gf_layout_find(layout, axes[i][0]),
                           *id = gf_layout_find(layout, axes[i][1]);
        int size = given ? given->value : earlier ? (int)earlier[i] : 1;
        if (id && id->value >= 0 && unit->vulkan) {
            size = specialise_size(p, axes[i][0], id->value, size, block);
            *layout = gf_layout_without(unit->arena, layout, axes[i][0]);
            *layout = gf_layout_without(unit->arena, layout, axes[i][1]);
            *GF_PUSH(unit->arena, layout) = (gf_layout_id){axes[i][0], size};
        }
        sizes[i] = size;
    }
    variable->qualifiers.storage = GF_STORAGE_CONST;
    variable->value = (gf_value){.components = sizes};
}
