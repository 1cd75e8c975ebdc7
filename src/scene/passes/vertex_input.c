#include "scene/passes/vertex_input.h"

#include "base/text.h"
#include "scene/reader/object.h"
#include "scene/values/value.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { MAX_STRIDE = 2048 }; /* that every driver takes */

const char *const gf_attribute_names[] = {
    "position",  "uv",  "normal", "color",   "tangent", "data",
    "bitangent", "uv1", "joints", "weights", NULL};

const char *const gf_topology_names[] = {"triangles",
                                         "lines",
                                         "points",
                                         "triangle_strip",
                                         "triangle_fan",
                                         "line_strip",
                                         "line_loop",
                                         "lines_adjacency",
                                         "line_strip_adjacency",
                                         "triangles_adjacency",
                                         "triangle_strip_adjacency",
                                         NULL};

const gf_topology_info gf_topologies[] = {
    {"triangles", 3, 3},
    {"lines", 2, 2},
    {"points", 1, 1},
    {"triangles", 3, 1},
    {"triangles", 3, 1},
    {"lines", 2, 1},
    {"lines", 2, 1},
    {"lines_adjacency", 4, 4},
    {"lines_adjacency", 4, 1},
    {"triangles_adjacency", 6, 6},
    {"triangles_adjacency", 6, 2},
};

typedef struct {
    gf_label label;
    gf_placement placement;
} transform;

static const gf_field transform_fields[] = {
    {GF_PLACEMENT_ROW(transform, position, NUMBER), .count = 3,
     .fallback = "[0, 0, 0]", .doc = "Where the origin goes."},
    {GF_PLACEMENT_ROW(transform, rotate, NUMBER), .count = 3,
     .fallback = "[0, 0, 0]", .doc = "Degrees about Z, then X, then Y."},
    {GF_PLACEMENT_ROW(transform, scale, NUMBER), .count = 3, .spread = true,
     .fallback = "1", .doc = "Applied before the rotation."},
    {0},
};

const gf_schema gf_transform_schema = {
    .title = "transform",
    .doc = "A matrix for each instance, from expressions of its index `i`.",
    .size_bytes = sizeof(transform),
    .fields = transform_fields,
};

static const gf_field fields[] = {
    {GF_LOADED_FIELD(per_instance), .schema = &gf_transform_schema,
     .type_doc = "a list of values, one value that uses the index `i`, a "
                 "buffer, or a map",
     .doc = "Its value for each instance."},
    {GF_LOADED_FIELD(per_vertex), .type_doc = "the same",
     .doc = "Its value for each vertex."},
    {GF_FIELD(gf_vertex_input, offset, INT), .fallback = "0", .max = INT_MAX,
     .doc = "Bytes before the first value in the buffer."},
    {GF_FIELD(gf_vertex_input, stride, INT), .min = 4, .max = MAX_STRIDE,
     .doc = "Bytes from each value in the buffer to the next; the size of the "
            "input unless given."},
    {0},
};

const gf_schema gf_vertex_input_schema = {
    .title = "attribute",
    .doc = "Values of a draw's own for one input of its vertex shader.",
    .size_bytes = sizeof(gf_vertex_input),
    .fields = fields,
    .one_of = (const char *const[]){"per_instance", "per_vertex", NULL},
};

/* A copy of `outer` in which `i` is `index`. */
static gf_scope *scope_with_index(gf_arena *arena, const gf_scope *outer,
                                  gf_number index)
{
    gf_scope *scope = GF_NEW(arena, gf_scope);
    *scope = *outer;
    scope->variables = (gf_scope){0}.variables;
    scope->variable_indices = (gf_string_map){0};
    gf_variable variable = {"i", .known = true};
    variable.value.node = gf_node_number(arena, GF_NOWHERE, 0);
    variable.value.scope = scope;
    *GF_PUSH(arena, &variable.numbers) = index;
    gf_scope_add_variable(arena, scope, variable);
    for (size_t i = 0; i < outer->variables.count; i++)
        gf_scope_add_variable(arena, scope, outer->variables.items[i]);
    return scope;
}

/* Yields the width of a list's rows, which is 1 for anything else. */
static bool measure_rows(gf_reader *reader, gf_term list, size_t *width)
{
    list = gf_term_follow(list);
    *width = 1;
    for (size_t i = 0;
         list.node->kind == GF_NODE_LIST && i < list.node->entries.count; i++) {
        const gf_term item = gf_term_item(list, i);
        gf_numbers row;
        if (!gf_value_read(reader, item, &row))
            return false;
        if (i && row.count != *width)
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, item.node->span,
                           "this value has %zu numbers, and the first has %zu",
                           row.count, *width);
        *width = row.count;
    }
    return true;
}

static bool read_numbers(gf_reader *reader, gf_term term,
                         gf_vertex_input *input)
{
    gf_numbers all;
    if (!gf_value_read(reader, term, &all))
        return false;
    if (!all.count)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                       "'%s' is given no numbers", input->label.name);
    input->numbers = all.items;
    input->count = all.count;
    input->colors = all.colors;
    input->width = all.width ? all.width : all.colors ? 4 : 0;
    input->animated = !gf_numbers_are_constant(all.items, all.count);
    input->source = gf_numbers_have_variable(all.items, all.count)
                        ? GF_INPUT_FORMULA
                        : GF_INPUT_TABLE;
    return true;
}

static bool read_transform(gf_reader *reader, gf_term term,
                           gf_vertex_input *input)
{
    transform read = {0};
    if (!gf_object_read(reader, term, &gf_transform_schema, &read))
        return false;
    const gf_placement *placement = &read.placement;
    input->source = GF_INPUT_TRANSFORM;
    input->placement = *placement;
    input->width = 16;
    input->animated = !gf_numbers_are_constant(placement->position, 3) ||
                      !gf_numbers_are_constant(placement->rotate, 3) ||
                      !gf_numbers_are_constant(placement->scale, 3);
    return true;
}

static bool read_rows(gf_reader *reader, gf_term term, gf_vertex_input *input)
{
    const gf_node *node = gf_term_follow(term).node;
    const bool places =
        node->kind == GF_NODE_MAP && !gf_value_is_generator(node);
    bool (*const read)(gf_reader *, gf_term, gf_vertex_input *) =
        places ? read_transform : read_numbers;
    input->index = GF_NEW(reader->arena, double);
    const gf_term indexed = {
        term.node,
        scope_with_index(reader->arena, term.scope,
                         gf_number_variable(reader->arena, input->index))};
    if (!read(reader, indexed, input))
        return false;
    if (input->source == GF_INPUT_TABLE)
        return input->width || measure_rows(reader, term, &input->width);
    if (!places)
        input->width = input->count;
    /* With the index held constant, only time can change it. */
    gf_vertex_input first = *input;
    term.scope = scope_with_index(reader->arena, term.scope, (gf_number){0});
    if (!read(reader, term, &first))
        return false;
    input->animated = first.animated;
    return true;
}

static bool check_bytes(const gf_vertex_input *input, const char *key,
                        int bytes, gf_diags *diags)
{
    const gf_span span = gf_label_span(&input->label, key);
    if (gf_label_has(&input->label, key) && input->source != GF_INPUT_BUFFER)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' is for values from a buffer", key);
    return bytes % 4 == 0 ||
           GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                   "'%s' is in bytes, and must be a multiple of 4, not %d", key,
                   bytes);
}

static bool is_among(const gf_node *node, const char *const *names)
{
    while (node->kind == GF_NODE_TEXT && *names &&
           !gf_text_equals(node->text, *names))
        names++;
    return node->kind == GF_NODE_TEXT && *names;
}

/* Tells whether it is one name, and not that of a number. */
static bool is_word(const gf_node *node)
{
    static const char *const numbers[] = {
        "i", "t", "frame", "fps", "duration", "width", "height", "pi", NULL};
    return node->kind == GF_NODE_TEXT && isalpha((unsigned char)*node->text) &&
           !node->text[strspn(node->text,
                              "abcdefghijklmnopqrstuvwxyz"
                              "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] &&
           !is_among(node, numbers);
}

static bool read_stream(gf_reader *reader, gf_term map, gf_vertex_input *input)
{
    if (!gf_object_read(reader, map, &gf_vertex_input_schema, input))
        return false;
    const bool per_vertex = gf_label_has(&input->label, "per_vertex");
    input->rate = per_vertex ? GF_RATE_VERTEX : GF_RATE_INSTANCE;
    const gf_term values =
        gf_term_get(map, per_vertex ? "per_vertex" : "per_instance");
    const gf_term name = gf_term_follow(values);
    size_t index = 0;
    if (is_word(name.node) || (name.node->kind == GF_NODE_TEXT &&
                               gf_scope_find(name.scope, GF_SECTION_BUFFERS,
                                             name.node->text, &index))) {
        input->source = GF_INPUT_BUFFER;
        if (!gf_reader_ref(reader, name, GF_SECTION_BUFFERS, &input->buffer))
            return false;
    } else if (!read_rows(reader, values, input)) {
        return false;
    }
    return check_bytes(input, "offset", input->offset, reader->diags) &&
           check_bytes(input, "stride", input->stride, reader->diags);
}

static bool read_input(gf_reader *reader, gf_term term, gf_vertex_input *input)
{
    /* As for any choice, a parameter does not hide an attribute's name. */
    const gf_term value =
        is_among(term.node, gf_attribute_names) ? term : gf_term_follow(term);
    input->label.span = term.node->span;
    if (value.node->kind == GF_NODE_MAP && !gf_value_is_generator(value.node))
        return read_stream(reader, value, input);
    if (is_word(value.node)) {
        int attribute = 0;
        const bool read = gf_reader_choice(reader, value, gf_attribute_names,
                                           "a mesh's attribute", &attribute);
        input->attribute = (gf_attribute)attribute;
        size_t index = 0;
        if (!read && gf_scope_find(value.scope, GF_SECTION_BUFFERS,
                                   value.node->text, &index))
            gf_hint(reader->diags,
                    "for the buffer, write { per_instance: %s } or { "
                    "per_vertex: %s }",
                    value.node->text, value.node->text);
        return read;
    }
    if (!read_numbers(reader, term, input))
        return false;
    input->width = input->count;
    return true;
}

bool gf_vertex_inputs_read(gf_reader *reader, const gf_node *node, void *field)
{
    gf_vertex_inputs *inputs = field;
    const gf_term map = gf_term_follow((gf_term){node, reader->scope});
    if (!gf_reader_expect(reader, map.node, GF_NODE_MAP, "'attributes'"))
        return false;
    const char *outer_name = reader->random_name;
    bool read = true;
    for (size_t i = 0; read && i < map.node->entries.count; i++) {
        const gf_entry *entry = &map.node->entries.items[i];
        gf_vertex_input input = {.label.name = entry->key,
                                 .name_span = entry->key_span};
        reader->random_name = entry->key;
        read = gf_reader_spend(
                   reader, sizeof input / 16 + 16 * map.scope->variables.count,
                   entry->key_span) &&
               read_input(reader, gf_term_item(map, i), &input);
        *GF_PUSH(reader->arena, inputs) = input;
    }
    reader->random_name = outer_name;
    return read;
}

const gf_vertex_input *gf_vertex_inputs_find(const gf_vertex_inputs *inputs,
                                             const char *name)
{
    for (size_t i = 0; i < inputs->count; i++) {
        if (gf_text_equals(inputs->items[i].label.name, name))
            return &inputs->items[i];
    }
    return NULL;
}

bool gf_vertex_inputs_are_still(const gf_vertex_inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i].animated)
            return false;
    }
    return true;
}
