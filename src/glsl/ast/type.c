#include "glsl/ast/ast.h"

#include "base/text.h"

#include <string.h>

#define TYPE(kind, name, rows, columns)                                        \
    {                                                                          \
        GF_TYPE_##kind, name, rows, columns,                                   \
            .components = (size_t)(rows) * (columns)                           \
    }
#define VECTORS(kind, scalar, prefix)                                          \
    {                                                                          \
        TYPE(kind, scalar, 1, 1), TYPE(kind, prefix "vec2", 2, 1),             \
            TYPE(kind, prefix "vec3", 3, 1), TYPE(kind, prefix "vec4", 4, 1)   \
    }
#define MATRICES(kind, stem, columns, two, three, four)                        \
    {                                                                          \
        [1] = TYPE(kind, stem two, 2, columns),                                \
        TYPE(kind, stem three, 3, columns), TYPE(kind, stem four, 4, columns)  \
    }

/* By kind, columns and rows. */
static const gf_type numeric[][4][4] = {
    {VECTORS(BOOL, "bool", "b")},
    {VECTORS(INT, "int", "i")},
    {VECTORS(UINT, "uint", "u")},
    {VECTORS(FLOAT, "float", ""), MATRICES(FLOAT, "mat2", 2, "", "x3", "x4"),
     MATRICES(FLOAT, "mat3", 3, "x2", "", "x4"),
     MATRICES(FLOAT, "mat4", 4, "x2", "x3", "")},
    {VECTORS(DOUBLE, "double", "d"),
     MATRICES(DOUBLE, "dmat2", 2, "", "x3", "x4"),
     MATRICES(DOUBLE, "dmat3", 3, "x2", "", "x4"),
     MATRICES(DOUBLE, "dmat4", 4, "x2", "x3", "")},
};

const gf_type gf_type_unknown = {.name = "(unknown)"};
const gf_type gf_type_void = {GF_TYPE_VOID, .name = "void"};

const gf_type *gf_type_numeric(gf_type_kind kind, int rows, int columns)
{
    if (kind < GF_TYPE_BOOL || kind > GF_TYPE_DOUBLE || rows < 1 || rows > 4 ||
        columns < 1 || columns > 4)
        return NULL;
    const gf_type *type = &numeric[kind - GF_TYPE_BOOL][columns - 1][rows - 1];
    return type->name ? type : NULL;
}

static bool skip(const char **text, const char *prefix)
{
    const bool found = gf_text_starts(*text, prefix);
    *text += found ? strlen(prefix) : 0;
    return found;
}

static const gf_type *find_opaque(gf_arena *arena, const char *name,
                                  gf_type_kind kind, const char *rest)
{
    static const struct {
        const char *name;
        int rows;
    } shapes[] = {{"1D", 1}, {"2DRect", 2}, {"2DMS", 2},  {"2D", 2},
                  {"3D", 3}, {"Cube", 2},   {"Buffer", 1}};
    int rows = gf_text_equals(name, "atomic_uint");
    if (skip(&rest, "sampler") || skip(&rest, "image")) {
        for (size_t i = 0; !rows && i < GF_COUNT(shapes); i++)
            rows = skip(&rest, shapes[i].name) ? shapes[i].rows : 0;
        rows += rows && skip(&rest, "Array");
        skip(&rest, "Shadow");
        rows *= !*rest;
    }
    if (!rows)
        return NULL;
    gf_type *type = GF_NEW(arena, gf_type);
    *type = (gf_type){GF_TYPE_OPAQUE, name, rows, 1,
                      .element = gf_type_numeric(kind, 1, 1)};
    return type;
}

const gf_type *gf_type_find(gf_arena *arena, const char *name)
{
    for (size_t i = 0; i < GF_COUNT(numeric); i++) {
        if (gf_text_equals(name, numeric[i][0][0].name))
            return &numeric[i][0][0];
    }
    if (gf_text_equals(name, "void"))
        return &gf_type_void;
    static const char prefixes[] = "biu d"; /* in the order of the kinds */
    const char *prefix = *name && !gf_text_starts(name, "image")
                             ? strchr(prefixes, *name)
                             : NULL;
    const gf_type_kind kind =
        prefix ? GF_TYPE_BOOL + (unsigned)(prefix - prefixes) : GF_TYPE_FLOAT;
    const char *rest = name + (prefix != NULL);
    const bool matrix = skip(&rest, "mat");
    if (!matrix && !skip(&rest, "vec"))
        return kind == GF_TYPE_BOOL || kind == GF_TYPE_DOUBLE
                   ? NULL
                   : find_opaque(arena, name, kind, rest);
    const size_t length = strlen(rest);
    if (rest[0] < '2' ||
        (length != 1 && !(matrix && length == 3 && rest[1] == 'x')))
        return NULL;
    return gf_type_numeric(kind, rest[length - 1] - '0',
                           matrix ? rest[0] - '0' : 1);
}

static const gf_type *find_combined(gf_arena *arena, const char *texture)
{
    const int prefix = *texture == 'i' || *texture == 'u';
    const char *shape = texture + prefix;
    if (!skip(&shape, "texture") || !*shape || !strchr("123BC", *shape))
        return NULL;
    return gf_type_find(
        arena, gf_arena_format(arena, "%.*ssampler%s", prefix, texture, shape));
}

const gf_type *gf_type_find_separate(gf_arena *arena, const char *name)
{
    static const gf_type sampler = {GF_TYPE_OPAQUE,
                                    "sampler",
                                    1,
                                    1,
                                    .element = &numeric[3][0][0],
                                    .separate = GF_SEPARATE_SAMPLER};
    /* Only the constructor says whether depths are compared. */
    if (gf_words_listed("sampler samplerShadow", name))
        return &sampler;
    const gf_type *combined = find_combined(arena, name);
    if (!combined)
        return NULL;
    gf_type *texture = GF_NEW(arena, gf_type);
    *texture = *combined;
    texture->name = name;
    texture->separate = GF_SEPARATE_TEXTURE;
    return texture;
}

const gf_type *gf_type_combined(gf_arena *arena, const gf_type *texture)
{
    return find_combined(arena, texture->name);
}

gf_type *gf_type_array(gf_arena *arena, const gf_type *element, int length)
{
    const size_t components = element->components * (size_t)length;
    gf_type *type = GF_NEW(arena, gf_type);
    *type = (gf_type){GF_TYPE_ARRAY, .element = element, .length = length,
                      .depth = element->depth + 1,
                      .components = components < GF_TYPE_MAX_COMPONENTS
                                        ? components
                                        : GF_TYPE_MAX_COMPONENTS};
    return type;
}

bool gf_type_equals(const gf_type *a, const gf_type *b)
{
    if (a == b || a->kind != b->kind)
        return a == b;
    if (a->kind == GF_TYPE_ARRAY)
        return a->length == b->length && gf_type_equals(a->element, b->element);
    return !gf_type_is_numeric(a) && a->name &&
           gf_text_equals(a->name, b->name);
}

bool gf_type_is_numeric(const gf_type *type)
{
    return type->kind >= GF_TYPE_BOOL && type->kind <= GF_TYPE_DOUBLE;
}

bool gf_type_is_integer(const gf_type *type)
{
    return type->kind == GF_TYPE_INT || type->kind == GF_TYPE_UINT;
}

bool gf_type_is_scalar(const gf_type *type)
{
    return gf_type_is_numeric(type) && type->components == 1;
}

const gf_type *gf_type_with_kind(const gf_type *type, gf_type_kind kind)
{
    return gf_type_is_numeric(type)
               ? gf_type_numeric(kind, type->rows, type->columns)
               : NULL;
}

const gf_type *gf_type_indexed(const gf_type *type)
{
    if (type->kind == GF_TYPE_ARRAY)
        return type->element;
    return type->components > 1
               ? gf_type_numeric(type->kind, type->columns > 1 ? type->rows : 1,
                                 1)
               : NULL;
}

int gf_type_length(const gf_type *type)
{
    if (type->kind == GF_TYPE_ARRAY)
        return type->length;
    return type->columns > 1 ? type->columns : type->rows;
}

const gf_type *gf_type_part(const gf_type *type, size_t index)
{
    return type->record && index < type->record->members.count
               ? type->record->members.items[index]->type
               : gf_type_indexed(type);
}

const gf_type *gf_type_innermost(const gf_type *type)
{
    while (type->kind == GF_TYPE_ARRAY)
        type = type->element;
    return type;
}

gf_symbol *gf_type_block(const gf_type *type)
{
    gf_symbol *record = gf_type_innermost(type)->record;
    return record && record->kind == GF_SYMBOL_BLOCK ? record : NULL;
}

/* The costs order overloads as section 6.1 of GLSL 4.60 does. */
int gf_type_conversion_cost(const gf_type *from, const gf_type *to)
{
    if (gf_type_equals(from, to) || !from->kind || !to->kind)
        return 0;
    if (from->kind < GF_TYPE_INT || to->kind <= from->kind ||
        gf_type_with_kind(from, to->kind) != to)
        return -1;
    if (to->kind == GF_TYPE_DOUBLE)
        return from->kind == GF_TYPE_FLOAT ? 1 : 6;
    return to->kind == GF_TYPE_FLOAT ? 4 : 5;
}
