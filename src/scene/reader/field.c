#include "scene/reader/field.h"

#include "scene/reader/object.h"
#include "scene/values/value.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* One key that is being read. */
typedef struct {
    gf_reader *reader;
    gf_term term;
    const gf_field *field;
} reading;

static const char *quoted_key(const reading *r)
{
    return gf_arena_format(r->reader->arena, "'%s'", r->field->key);
}

static bool check_range(const reading *r, const gf_numbers *numbers)
{
    const gf_field *field = r->field;
    if (field->min == 0 && field->max == 0 && !field->above_min)
        return true;
    const double max = field->max > field->min ? field->max : INFINITY;
    for (size_t i = 0; i < numbers->count; i++) {
        const double value = numbers->items[i].constant;
        const bool low =
            field->above_min ? value <= field->min : value < field->min;
        if (numbers->items[i].formula || (!low && value <= max))
            continue;
        /* A parameter's value is to blame, not its use. */
        return GF_FAIL(r->reader->diags, GF_DIAG_BAD_VALUE,
                       gf_term_follow(r->term).node->span,
                       "'%s' must be %s %.10g, not %.10g", field->key,
                       !low               ? "at most"
                       : field->above_min ? "above"
                                          : "at least",
                       low ? field->min : max, value);
    }
    return true;
}

/* Reads `count` numbers, or one for all of them if `spread`. */
static bool read_numbers(const reading *r, size_t count, bool spread,
                         gf_numbers *numbers)
{
    const bool animated = r->field->type == GF_FIELD_NUMBER;
    if (!(animated ? gf_value_read(r->reader, r->term, numbers)
                   : gf_value_read_constant(r->reader, r->term, numbers)))
        return false;
    if (numbers->colors && numbers->count == 4 && count == 3)
        numbers->count = 3;
    if (numbers->count != count && !(spread && numbers->count == 1))
        return GF_FAIL(r->reader->diags, GF_DIAG_BAD_VALUE, r->term.node->span,
                       "'%s' takes %s%zu number%s, not %zu", r->field->key,
                       spread ? "1 or " : "", count, count == 1 ? "" : "s",
                       numbers->count);
    return check_range(r, numbers);
}

static bool read_reals(const reading *r, size_t count, bool spread,
                       double *values)
{
    gf_numbers numbers;
    if (!read_numbers(r, count, spread, &numbers))
        return false;
    for (size_t i = 0; i < count; i++)
        values[i] = numbers.items[numbers.count == 1 ? 0 : i].constant;
    return true;
}

static bool read_animated(const reading *r, size_t count, gf_number *values)
{
    gf_numbers numbers;
    if (!read_numbers(r, count, r->field->spread, &numbers))
        return false;
    for (size_t i = 0; i < count; i++)
        values[i] = numbers.items[numbers.count == 1 ? 0 : i];
    return true;
}

static bool read_bool(const reading *r, bool *value)
{
    double real = 0;
    if (!read_reals(r, 1, false, &real))
        return false;
    *value = real != 0;
    return true;
}

static bool read_int(const reading *r, int *value)
{
    double real = 0;
    if (!read_reals(r, 1, false, &real))
        return false;
    if (fabs(real - round(real)) > 1e-9 || fabs(real) > INT_MAX)
        return GF_FAIL(r->reader->diags, GF_DIAG_BAD_VALUE, r->term.node->span,
                       "'%s' must be a whole number up to %d, not %.10g",
                       r->field->key, INT_MAX, real);
    *value = (int)round(real);
    return true;
}

static bool read_range(const reading *r, double range[2])
{
    if (!read_reals(r, 2, true, range))
        return false;
    if (range[0] > range[1])
        return GF_FAIL(r->reader->diags, GF_DIAG_BAD_VALUE, r->term.node->span,
                       "'%s' is [low, high], but %g is above %g", r->field->key,
                       range[0], range[1]);
    return true;
}

static bool store_row(const reading *r, gf_numbers row, gf_span span,
                      const gf_table *table, size_t index)
{
    const size_t fewest = table->width > 1 ? r->field->count : 1;
    if (row.colors && row.count == 4 && table->width == 3)
        row.count = 3;
    if (row.count < fewest || row.count > table->width)
        return GF_FAIL(
            r->reader->diags, GF_DIAG_BAD_VALUE, span,
            "each item of '%s' takes %s%zu numbers, not %zu", r->field->key,
            fewest < table->width
                ? gf_arena_format(r->reader->arena, "%zu to ", fewest)
                : "",
            table->width, row.count);
    for (size_t i = 0; i < table->width; i++)
        table->values[index * table->width + i] =
            i < row.count ? row.items[i].constant : r->field->pad;
    return check_range(r, &row);
}

static void allocate_rows(const reading *r, gf_table *table, size_t rows)
{
    table->rows = rows;
    table->values = GF_NEW_ARRAY(r->reader->arena, double, rows * table->width);
}

/* For a table that is one value: random rows, one row, or width 1. */
static bool read_flat_table(const reading *r, gf_table *table)
{
    gf_numbers all;
    if (!gf_value_read_constant(r->reader, r->term, &all))
        return false;
    const size_t step = table->width == 1 || !all.count ? 1
                        : all.width                     ? all.width
                                                        : all.count;
    allocate_rows(r, table, all.count / step);
    for (size_t i = 0; i < table->rows; i++) {
        const gf_numbers row = {
            .items = all.items + i * step, .count = step, .colors = all.colors};
        if (!store_row(r, row, r->term.node->span, table, i))
            return false;
    }
    return true;
}

static bool read_table(const reading *r, gf_table *table)
{
    const gf_field *field = r->field;
    const gf_term list = gf_term_follow(r->term);
    table->width = field->max_count ? field->max_count
                   : field->count   ? field->count
                                    : 1;
    if (table->width == 1 || list.node->kind != GF_NODE_LIST)
        return read_flat_table(r, table);

    /* Rows are read through their parameter, so that the audit can perturb
     * them. */
    gf_numbers all;
    if (!gf_value_read_constant(r->reader, r->term, &all))
        return false;
    allocate_rows(r, table, list.node->entries.count);
    for (size_t i = 0, used = 0; i < table->rows; i++) {
        const gf_term item = gf_term_item(list, i);
        gf_numbers row;
        if (!gf_value_read_constant(r->reader, item, &row))
            return false;
        row.count -= row.opaque && !all.colors;
        row.items = all.items + used;
        used += row.count;
        if (!store_row(r, row, item.node->span, table, i))
            return false;
    }
    return true;
}

static bool read_text(const reading *r, gf_term term, const char **text)
{
    if (!gf_reader_text(r->reader, &term, quoted_key(r)))
        return false;
    *text = term.node->text;
    return true;
}

static bool read_texts(const reading *r, gf_strings *texts)
{
    const gf_term list = gf_term_follow(r->term);
    if (list.node->kind != GF_NODE_LIST)
        return read_text(r, r->term, GF_PUSH(r->reader->arena, texts));
    for (size_t i = 0; i < list.node->entries.count; i++) {
        if (!read_text(r, gf_term_item(list, i),
                       GF_PUSH(r->reader->arena, texts)))
            return false;
    }
    return true;
}

static bool read_choice(const reading *r, void *member)
{
    int index = 0;
    const bool read = gf_reader_choice(r->reader, r->term, r->field->choices,
                                       quoted_key(r), &index);
    memcpy(member, &index, sizeof index);
    return read;
}

/* Tells whether text is digits, perhaps joined by the given marks. */
static bool is_literal(const gf_node *node, const char *characters)
{
    return node->kind == GF_NODE_TEXT && node->text[0] >= '0' &&
           node->text[0] <= '9' && !node->text[strspn(node->text, characters)];
}

static bool read_size(const reading *r, gf_size *size)
{
    const gf_node *node = gf_term_follow(r->term).node;
    if (is_literal(node, "0123456789xX ") && strpbrk(node->text, "xX"))
        return gf_size_parse(node->text, node->span, size, r->reader->diags);
    double sides[2];
    if (!read_reals(r, 2, true, sides))
        return false;
    if (fmax(sides[0], sides[1]) > GF_MAX_SIDE ||
        fmin(sides[0], sides[1]) < 0 || (is_literal(node, "0")))
        return GF_FAIL(r->reader->diags, GF_DIAG_LIMIT, node->span,
                       "a side has 1 to %d pixels; this is %.10g by %.10g",
                       GF_MAX_SIDE, sides[0], sides[1]);
    *size = (gf_size){(int)fmax(1, floor(sides[0] + 1e-6)),
                      (int)fmax(1, floor(sides[1] + 1e-6))};
    return true;
}

static bool read_rate(const reading *r, gf_rate *rate)
{
    const gf_node *node = gf_term_follow(r->term).node;
    const char *text = node->text;
    if (!is_literal(node, "0123456789/. ")) {
        double real = 0;
        if (!read_reals(r, 1, false, &real))
            return false;
        text = gf_arena_format(r->reader->arena, "%.5f", real);
    }
    return gf_rate_parse(text, node->span, rate, r->reader->diags);
}

void gf_list_adopt(void *list, void *items, size_t count)
{
    const GF_LIST(void) filled = {items, count, count};
    memcpy(list, &filled, sizeof filled);
}

static bool read_objects(const reading *r, gf_node_kind kind, void *member)
{
    const gf_term all = gf_term_follow(r->term);
    if (!gf_reader_expect(r->reader, all.node, kind, quoted_key(r)))
        return false;
    const gf_schema *schema = r->field->schema;
    const size_t count = all.node->entries.count;
    if (!gf_reader_spend(r->reader, count * schema->size_bytes / 16,
                         all.node->span))
        return false;
    char *items = gf_arena_alloc(r->reader->arena, count, schema->size_bytes);
    const char *outer_name = r->reader->random_name;
    for (size_t i = 0; i < count; i++) {
        gf_label *object = (gf_label *)(items + i * schema->size_bytes);
        object->name = all.node->entries.items[i].key;
        r->reader->random_name =
            gf_arena_format(r->reader->arena, "%s[%zu]", outer_name, i);
        if (!gf_object_read(r->reader, gf_term_item(all, i), schema, object))
            return false;
    }
    gf_list_adopt(member, items, count);
    return true;
}

static bool read_custom(const reading *r, void *member)
{
    gf_scope *outer = r->reader->scope;
    r->reader->scope = r->term.scope;
    const bool read = r->field->read(r->reader, r->term.node, member);
    r->reader->scope = outer;
    return read;
}

bool gf_field_read(gf_reader *reader, gf_term term, const gf_field *field,
                   void *member)
{
    const reading r = {reader, term, field};
    const size_t count = field->count ? field->count : 1;
    switch (field->type) {
    case GF_FIELD_BOOL:
        return read_bool(&r, member);
    case GF_FIELD_INT:
        return read_int(&r, member);
    case GF_FIELD_REAL:
        return read_reals(&r, count, field->spread, member);
    case GF_FIELD_RANGE:
        return read_range(&r, member);
    case GF_FIELD_NUMBER:
        return read_animated(&r, count, member);
    case GF_FIELD_COLOR:
        return gf_value_read_color(reader, term, member);
    case GF_FIELD_FIXED_COLOR:
        return gf_value_read_fixed_color(reader, term, member);
    case GF_FIELD_TABLE:
        return read_table(&r, member);
    case GF_FIELD_TEXT:
        return read_text(&r, term, member);
    case GF_FIELD_TEXTS:
        return read_texts(&r, member);
    case GF_FIELD_ENUM:
        return read_choice(&r, member);
    case GF_FIELD_SIZE:
        return read_size(&r, member);
    case GF_FIELD_RATE:
        return read_rate(&r, member);
    case GF_FIELD_FILE:
        return gf_reader_file(reader, term, member);
    case GF_FIELD_REF:
        return gf_reader_ref(reader, term, field->section, member);
    case GF_FIELD_OBJECT:
        return gf_object_read(reader, term, field->schema, member);
    case GF_FIELD_OBJECTS:
        return read_objects(&r, GF_NODE_LIST, member);
    case GF_FIELD_NAMED:
        return read_objects(&r, GF_NODE_MAP, member);
    case GF_FIELD_NODE:
        *(const gf_node **)member = term.node;
        return true;
    case GF_FIELD_CUSTOM:
        return read_custom(&r, member);
    }
    return false;
}
