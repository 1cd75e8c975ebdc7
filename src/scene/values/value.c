#include "scene/values/value.h"

#include "base/random.h"
#include "base/text.h"
#include "scene/reader/object.h"
#include "scene/values/expression.h"
#include "scene/values/keys.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void add_constant(gf_reader *reader, gf_numbers *numbers, double value)
{
    GF_PUSH(reader->arena, numbers)->constant = value;
}

bool gf_value_is_boolean(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "no",
                                        "yes",   "off",  "on"};
    for (size_t i = 0; i < GF_COUNT(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

static bool read_hex_color(gf_reader *reader, const gf_node *node,
                           gf_numbers *numbers)
{
    const char *digits = node->text + 1;
    const size_t length = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 4 && length != 6 && length != 8)) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                 "'%s' is not a colour", node->text);
        gf_hint(reader->diags, "write \"#rrggbb\" or \"#rrggbbaa\"");
        return false;
    }
    const size_t step = length < 6 ? 1 : 2;
    for (size_t at = 0; at < length; at += step) {
        const char pair[] = {digits[at], digits[at + step - 1], '\0'};
        add_constant(reader, numbers, (double)strtol(pair, NULL, 16) / 255);
    }
    numbers->colors = true;
    numbers->opaque = numbers->count == 3;
    if (numbers->opaque)
        add_constant(reader, numbers, 1);
    return true;
}

static bool read_text(gf_reader *reader, gf_term term, gf_numbers *numbers)
{
    const char *text = term.node->text;
    double real = 0;
    if (gf_real_parse(text, &real)) {
        numbers->items = GF_NEW(reader->arena, gf_number);
        numbers->items->constant = real;
        numbers->count = 1;
        return true;
    }
    gf_variable *param = gf_scope_variable(term.scope, text);
    if (param && !param->input) {
        const bool read = gf_param_read(reader, param);
        *numbers = param->numbers;
        return read;
    }
    bool truth = false;
    if (gf_value_is_boolean(text, &truth)) {
        add_constant(reader, numbers, truth);
        return true;
    }
    return text[0] == '#' ? read_hex_color(reader, term.node, numbers)
                          : gf_expression_read(reader, term, numbers);
}

static bool read_list(gf_reader *reader, gf_term list, gf_numbers *numbers)
{
    const size_t count = list.node->entries.count;
    gf_numbers *parts = gf_memory_require(calloc(count + 1, sizeof *parts));
    const char *name = reader->random_name;
    bool read = true;
    numbers->colors = count > 0;
    for (size_t i = 0; read && i < count; i++) {
        const gf_term item = gf_term_item(list, i);
        if (item.node->kind != GF_NODE_TEXT)
            reader->random_name =
                gf_arena_format(reader->arena, "%s[%zu]", name, i);
        read = gf_value_read(reader, item, &parts[i]) &&
               gf_reader_spend(reader, parts[i].count, item.node->span);
        numbers->colors &= parts[i].colors;
    }
    reader->random_name = name;

    for (size_t i = 0; read && i < count; i++) {
        /* In [tint, 0.5], the number is the alpha that the colour lacks. */
        const size_t kept =
            parts[i].count - (parts[i].opaque && !numbers->colors);
        for (size_t k = 0; k < kept; k++)
            *GF_PUSH(reader->arena, numbers) = parts[i].items[k];
    }
    free(parts);
    return read;
}

typedef struct {
    gf_label label;
    int count;
    const char *name;
} random_values;

static const gf_field random_fields[] = {
    {GF_LOADED_FIELD(random), .required = true, .type_doc = "[low, high]",
     .doc = "The range. Both ends may be vectors."},
    {GF_FIELD(random_values, count, INT), .fallback = "1", .min = 1,
     .max = 100000, .doc = "How many values."},
    {GF_FIELD(random_values, name, TEXT),
     .doc = "Picks the sequence, with the scene's seed. The default is the "
            "name of the parameter, uniform or key that is being set."},
    {0},
};

const gf_schema gf_random_schema = {
    .title = "random value",
    .doc = "Uniform values that are a hash of seed, name and index.",
    .size_bytes = sizeof(random_values),
    .fields = random_fields,
};

static bool read_range(gf_reader *reader, gf_term range, gf_numbers ends[2])
{
    range = gf_term_follow(range);
    if (range.node->kind != GF_NODE_LIST || range.node->entries.count != 2)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, range.node->span,
                       "'random' takes [low, high]");
    if (!gf_value_read_constant(reader, gf_term_item(range, 0), &ends[0]) ||
        !gf_value_read_constant(reader, gf_term_item(range, 1), &ends[1]))
        return false;
    if (ends[0].count != ends[1].count)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, range.node->span,
                       "the low end has %zu numbers and the high end %zu",
                       ends[0].count, ends[1].count);
    return true;
}

static bool read_random(gf_reader *reader, gf_term map, gf_numbers *numbers)
{
    random_values spec = {0};
    gf_numbers ends[2];
    if (!gf_object_read(reader, map, &gf_random_schema, &spec) ||
        !read_range(reader, gf_term_get(map, "random"), ends))
        return false;
    const size_t width = ends[0].count, total = width * (size_t)spec.count;
    if (!gf_reader_spend(reader, total, map.node->span))
        return false;

    const gf_random_key key = gf_random_key_for(
        (uint64_t)map.scope->seed, spec.name ? spec.name : reader->random_name);
    for (size_t i = 0; i < total; i++) {
        const double low = ends[0].items[i % width].constant;
        const double high = ends[1].items[i % width].constant;
        add_constant(reader, numbers,
                     low + (high - low) * gf_random_unit(key, i));
    }
    numbers->width = width;
    numbers->colors = ends[0].colors && ends[1].colors;
    numbers->opaque = spec.count == 1 && ends[0].opaque && ends[1].opaque;
    return true;
}

bool gf_value_is_generator(const gf_node *map)
{
    return gf_node_get(map, "keys") || gf_node_get(map, "random");
}

static bool read_any(gf_reader *reader, gf_term term, gf_numbers *numbers)
{
    if (term.node->kind == GF_NODE_TEXT)
        return read_text(reader, term, numbers);
    if (term.node->kind == GF_NODE_LIST)
        return read_list(reader, term, numbers);
    if (gf_node_get(term.node, "keys"))
        return gf_keys_read(reader, term, numbers);
    if (gf_node_get(term.node, "random"))
        return read_random(reader, term, numbers);
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
             "numbers are needed here");
    gf_hint(reader->diags, "a map stands for numbers if it has the key 'keys' "
                           "or 'random'");
    return false;
}

bool gf_value_read(gf_reader *reader, gf_term term, gf_numbers *numbers)
{
    *numbers = (gf_numbers){0};
    if (!gf_reader_enter(reader, term.node->span))
        return false;
    const bool read = read_any(reader, term, numbers);
    gf_reader_leave(reader);
    return read;
}

bool gf_value_read_constant(gf_reader *reader, gf_term term,
                            gf_numbers *numbers)
{
    if (!gf_value_read(reader, term, numbers))
        return false;
    if (!gf_numbers_are_constant(numbers->items, numbers->count))
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                       "this value cannot change with time");
    return true;
}

bool gf_value_read_real(gf_reader *reader, gf_term term, double *value)
{
    gf_numbers numbers;
    if (!gf_value_read_constant(reader, term, &numbers))
        return false;
    if (numbers.count != 1)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                       "one number is needed here, not %zu", numbers.count);
    *value = numbers.items[0].constant;
    return true;
}

bool gf_value_read_color(gf_reader *reader, gf_term term, gf_number color[4])
{
    gf_numbers numbers;
    if (!gf_value_read(reader, term, &numbers))
        return false;
    if (numbers.count != 3 && numbers.count != 4) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                 "a colour has 3 or 4 numbers, not %zu", numbers.count);
        gf_hint(reader->diags, "write [1, 0.5, 0] or \"#ff8800\"");
        return false;
    }
    color[3] = (gf_number){.constant = 1};
    memcpy(color, numbers.items, numbers.count * sizeof *color);
    return true;
}

bool gf_value_read_fixed_color(gf_reader *reader, gf_term term, double rgba[4])
{
    gf_number color[4];
    if (!gf_value_read_color(reader, term, color))
        return false;
    if (gf_numbers_are_constant(color, 4))
        return gf_numbers_at(color, 4, 0, rgba, reader->diags);
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
             "this colour cannot change with time");
    gf_hint(reader->diags, "a draw's 'color' can");
    return false;
}

static void perturb(gf_arena *arena, gf_variable *param)
{
    gf_numbers *numbers = &param->numbers;
    gf_number *items = GF_NEW_ARRAY(arena, gf_number, numbers->count);
    for (size_t i = 0; i < numbers->count; i++)
        items[i] = gf_number_scaled(arena, numbers->items[i], param->gain,
                                    param->offset);
    numbers->items = items;
}

static bool evaluate(gf_reader *reader, gf_variable *param)
{
    if (param->busy)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, param->span,
                       "the parameter '%s' depends on itself", param->name);
    const char *outer_name = reader->random_name;
    reader->random_name = param->name;
    param->busy = true;
    param->known = gf_value_read(reader, param->value, &param->numbers);
    param->busy = false;
    reader->random_name = outer_name;
    if (param->known && (param->gain != 0 || param->offset != 0))
        perturb(reader->arena, param);
    return param->known;
}

bool gf_param_read(gf_reader *reader, gf_variable *param)
{
    /* One mistake is reported once, however often the parameter is used. */
    if (param->known || (param->failed && gf_diags_failed(reader->diags)))
        return param->known;
    param->failed = !evaluate(reader, param);
    return param->known;
}

bool gf_param_is_numeric(gf_reader *reader, gf_variable *param)
{
    gf_diags *diags = reader->diags, ignored = {0};
    reader->diags = &ignored;
    const bool numeric = gf_param_read(reader, param);
    reader->diags = diags;
    gf_diags_clear(&ignored);
    return numeric;
}
