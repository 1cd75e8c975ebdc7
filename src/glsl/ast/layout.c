#include "glsl/ast/layout.h"

#include "glsl/bounds.h"

#include <math.h>

#define PACKINGS "std140 std430 shared packed"
#define ORDERS "row_major column_major"

const gf_layout_id *gf_layout_find(const gf_layout *layout, const char *names)
{
    for (size_t i = layout->count; i-- > 0;) {
        if (gf_words_listed(names, layout->items[i].name))
            return &layout->items[i];
    }
    return NULL;
}

const gf_layout_id *gf_layout_find_default(const gf_unit *unit, size_t count,
                                           gf_storage storage,
                                           const char *names)
{
    const gf_layout_id *found = NULL;
    while (!found && count-- > 0) {
        const gf_ast *node = unit->root->child[count];
        if (node->kind == GF_AST_QUALIFY &&
            node->symbol->qualifiers.storage == storage)
            found = gf_layout_find(&node->symbol->qualifiers.layout, names);
    }
    return found;
}

gf_layout gf_layout_without(gf_arena *arena, const gf_layout *layout,
                            const char *names)
{
    gf_layout kept = {0};
    for (size_t i = 0; i < layout->count; i++) {
        if (!gf_words_listed(names, layout->items[i].name))
            *GF_PUSH(arena, &kept) = layout->items[i];
    }
    return kept;
}

/* The rules are those of section 7.6.2.2 of OpenGL 4.6. Sizes are doubles,
 * since arrays of arrays can exceed any integer. */
typedef struct {
    double least_alignment; /* of an array or a struct */
    bool row_major;
    size_t *visits; /* left; structs can hold each other many times over */
} packing;

typedef struct {
    double alignment, size;
    double end; /* the size, less the padding after the last component */
} extent;

static double round_up(double bytes, double alignment)
{
    return ceil(bytes / alignment) * alignment;
}

static extent repeat(extent element, int count, packing rules)
{
    const double alignment = fmax(element.alignment, rules.least_alignment);
    const double stride = round_up(element.size, alignment);
    return (extent){alignment, stride * count,
                    stride * (count - 1) + element.end};
}

static extent measure_vector(gf_type_kind kind, int rows)
{
    const double scalar = kind == GF_TYPE_DOUBLE ? 8 : 4;
    return (extent){scalar * (rows == 3 ? 4 : rows), scalar * rows,
                    scalar * rows};
}

static bool is_named(const gf_layout_id *id, const char *name)
{
    return id && gf_words_listed(name, id->name);
}

static extent measure(const gf_type *type, packing rules);

/* Of the first `count` members; also yields the place of the last of them. */
static extent measure_record(const gf_symbol *record, size_t count,
                             packing rules, gf_layout_part *last)
{
    extent whole = {rules.least_alignment, 0, 0};
    for (size_t i = 0; i < count && *rules.visits; i++) {
        --*rules.visits;
        const gf_symbol *member = record->members.items[i];
        const gf_layout *layout = &member->qualifiers.layout;
        const gf_layout_id *order = gf_layout_find(layout, ORDERS),
                           *offset = gf_layout_find(layout, "offset"),
                           *align = gf_layout_find(layout, "align");
        align =
            align ? align : gf_layout_find(&record->qualifiers.layout, "align");
        packing own = rules;
        own.row_major = order ? is_named(order, "row_major") : rules.row_major;
        const extent part = measure(member->type, own);
        const double start =
            round_up(offset ? offset->value : whole.size,
                     fmax(part.alignment, align ? align->value : 0));
        whole = (extent){fmax(whole.alignment, part.alignment),
                         start + part.size, start + part.end};
        *last = (gf_layout_part){member->type, start, own.least_alignment,
                                 own.row_major, 0};
    }
    whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

static extent measure(const gf_type *type, packing rules)
{
    if (type->kind == GF_TYPE_ARRAY)
        return repeat(measure(type->element, rules),
                      type->length           ? type->length
                      : type->implied_length ? type->implied_length
                                             : 1,
                      rules);
    if (type->record)
        return measure_record(type->record, type->record->members.count, rules,
                              &(gf_layout_part){0});
    if (!gf_type_is_numeric(type))
        return measure_vector(GF_TYPE_FLOAT, 1);
    if (type->columns == 1)
        return measure_vector(type->kind, type->rows);
    return repeat(measure_vector(type->kind,
                                 rules.row_major ? type->columns : type->rows),
                  rules.row_major ? type->rows : type->columns, rules);
}

static const gf_layout_id *choice(const gf_unit *unit, size_t index,
                                  const gf_symbol *block, const char *names)
{
    const gf_layout_id *own = gf_layout_find(&block->qualifiers.layout, names);
    return own ? own
               : gf_layout_find_default(unit, index, GF_STORAGE_BUFFER, names);
}

gf_layout_part gf_layout_block(const gf_unit *unit, size_t index)
{
    const gf_symbol *block =
        gf_type_block(unit->root->child[index]->symbol->type);
    return (gf_layout_part){
        block->type,
        .least_alignment =
            is_named(choice(unit, index, block, PACKINGS), "std430") ? 4 : 16,
        .row_major = is_named(choice(unit, index, block, ORDERS), "row_major")};
}

gf_layout_part gf_layout_part_of(const gf_layout_part *whole, size_t index)
{
    size_t visits = GF_GLSL_MAX_VARIABLES;
    const packing rules = {whole->least_alignment, whole->row_major, &visits};
    const gf_type *type = whole->type;
    gf_layout_part part = *whole;
    if (type->record) {
        measure_record(type->record, index + 1, rules, &part);
        part.offset += whole->offset;
        return part;
    }
    part.type = gf_type_is_scalar(type) ? type : gf_type_indexed(type);
    const double scalar = measure_vector(type->kind, 1).size;
    double stride = repeat(measure(part.type, rules), 1, rules).size;
    if (type->kind != GF_TYPE_ARRAY && type->columns == 1) {
        stride = whole->row_stride > 0 ? whole->row_stride : scalar;
    } else if (type->kind != GF_TYPE_ARRAY && whole->row_major) {
        stride = scalar;
        part.row_stride = measure(type, rules).size / type->rows;
    }
    part.offset += stride * (double)index;
    return part;
}

double gf_layout_block_bytes(const gf_unit *unit, size_t index)
{
    const gf_layout_part block = gf_layout_block(unit, index);
    size_t visits = GF_GLSL_MAX_VARIABLES;
    return measure(block.type,
                   (packing){block.least_alignment, block.row_major, &visits})
        .end;
}
