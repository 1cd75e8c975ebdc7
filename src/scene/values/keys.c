#include "scene/values/keys.h"

#include "scene/reader/object.h"
#include "scene/values/value.h"

#include <math.h>

typedef enum {
    EASE_LINEAR,
    EASE_HOLD,
    EASE_SMOOTH,
    EASE_IN,
    EASE_OUT,
    EASE_IN_OUT,
    EASE_SINE,
    EASE_BACK,
} easing;

static const char *const easing_names[] = {
    "linear", "hold", "smooth", "in", "out", "in_out", "sine", "back", NULL};

typedef enum { LOOP_NONE, LOOP_REPEAT, LOOP_MIRROR } looping;

static const char *const loop_names[] = {"none", "repeat", "mirror", NULL};

typedef struct {
    double seconds;
    easing ease; /* on the way to this key */
    gf_numbers value;
} keyframe;

typedef struct {
    gf_label label;
    easing ease;
    looping loop;
    keyframe *keys;
    size_t count;
} timeline;

static const gf_field fields[] = {
    {GF_LOADED_FIELD(keys), .required = true,
     .type_doc = "list of [seconds, value] or [seconds, value, ease]",
     .doc = "In order of time. A value may be a vector or a colour. A key's "
            "own ease is for the way to it; two keys at one time make a jump."},
    {GF_FIELD(timeline, ease, ENUM), .choices = easing_names,
     .fallback = "linear",
     .doc = "`hold` keeps a value until the next key; `smooth` is smoothstep; "
            "`in`, `out` and `in_out` are cubic; `back` overshoots."},
    {GF_FIELD(timeline, loop, ENUM), .choices = loop_names, .fallback = "none",
     .doc = "What happens outside the keys; `none` keeps the nearest value."},
    {0},
};

const gf_schema gf_keys_schema = {
    .title = "keyframed value",
    .doc = "Stands wherever a number may change with time.",
    .size_bytes = sizeof(timeline),
    .fields = fields,
};

static double eased(easing ease, double x)
{
    const double rest = 1 - x;
    switch (ease) {
    case EASE_LINEAR:
        break;
    case EASE_HOLD:
        return 0;
    case EASE_SMOOTH:
        return x * x * (3 - 2 * x);
    case EASE_IN:
        return x * x * x;
    case EASE_OUT:
        return 1 - rest * rest * rest;
    case EASE_IN_OUT:
        return x < 0.5 ? 4 * x * x * x : 1 - 4 * rest * rest * rest;
    case EASE_SINE:
        return 0.5 - 0.5 * cos(M_PI * x);
    case EASE_BACK:
        return 1 - rest * rest * (2.7 * rest - 1.7);
    }
    return x;
}

/* Frame times and looped times are rounded, yet must meet a key exactly. */
static const double slack_seconds = 1e-9;

static double looped(const timeline *line, double seconds)
{
    const double start = line->keys[0].seconds;
    const double length = line->keys[line->count - 1].seconds - start;
    if (line->loop == LOOP_NONE || length <= 0)
        return seconds;
    const double turns = floor((seconds - start + slack_seconds) / length);
    const double into = fmax(0, seconds - start - turns * length);
    const bool backwards = line->loop == LOOP_MIRROR && fmod(turns, 2) != 0;
    return start + (backwards ? length - into : into);
}

/* `values` has this component's value at each key. */
static double interpolate(const void *rule, const double *values,
                          double seconds)
{
    const timeline *line = rule;
    seconds = looped(line, seconds);
    size_t next = 0;
    while (next < line->count &&
           line->keys[next].seconds <= seconds + slack_seconds)
        next++;
    if (next == 0 || next == line->count)
        return values[next ? next - 1 : 0];

    const keyframe *from = &line->keys[next - 1], *to = from + 1;
    const double part =
        fmax(0, seconds - from->seconds) / (to->seconds - from->seconds);
    return values[next - 1] +
           (values[next] - values[next - 1]) * eased(to->ease, part);
}

static bool read_key(gf_reader *reader, gf_term term, keyframe *key)
{
    const size_t count = term.node->entries.count;
    if (term.node->kind != GF_NODE_LIST || count < 2 || count > 3) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                 "a key is [seconds, value] or [seconds, value, ease]");
        gf_hint(reader->diags, "a vector has its own brackets: [0, [1, 2, 3]]");
        return false;
    }
    int ease = (int)key->ease;
    const bool read =
        gf_value_read_real(reader, gf_term_item(term, 0), &key->seconds) &&
        gf_value_read(reader, gf_term_item(term, 1), &key->value) &&
        (count == 2 || gf_reader_choice(reader, gf_term_item(term, 2),
                                        easing_names, "the ease", &ease));
    key->ease = (easing)ease;
    return read;
}

/* Sets `*width` to the number of components. Colours may leave out alpha. */
static bool read_keys(gf_reader *reader, gf_term list, timeline *line,
                      size_t *width)
{
    line->count = list.node->entries.count;
    if (list.node->kind != GF_NODE_LIST || !line->count)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, list.node->span,
                       "'keys' takes a list of [seconds, value]");
    line->keys = GF_NEW_ARRAY(reader->arena, keyframe, line->count);
    for (size_t i = 0; i < line->count; i++) {
        const gf_term term = gf_term_follow(gf_term_item(list, i));
        keyframe *key = &line->keys[i];
        key->ease = line->ease;
        if (!read_key(reader, term, key))
            return false;
        if (i && key->seconds < key[-1].seconds)
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                           "the key at %g s comes after the one at %g s",
                           key->seconds, key[-1].seconds);
        const size_t count = key->value.count;
        if (i && count != *width &&
            !(count * *width == 12 && count + *width == 7))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, term.node->span,
                           "this key has %zu numbers, and earlier ones %zu",
                           count, *width);
        *width = count > *width ? count : *width;
    }
    return gf_reader_spend(reader, *width * line->count, list.node->span);
}

static gf_number component(gf_arena *arena, const timeline *line, size_t index)
{
    gf_number *values = GF_NEW_ARRAY(arena, gf_number, line->count);
    for (size_t i = 0; i < line->count; i++) {
        const gf_numbers *value = &line->keys[i].value;
        values[i] = index < value->count ? value->items[index]
                                         : (gf_number){.constant = 1};
    }
    return gf_formula_create(
        arena, &(gf_formula_desc){.compute = interpolate,
                                  .rule = line,
                                  .operands = values,
                                  .operand_values =
                                      GF_NEW_ARRAY(arena, double, line->count),
                                  .operand_count = line->count,
                                  .span = line->label.span});
}

bool gf_keys_read(gf_reader *reader, gf_term map, gf_numbers *numbers)
{
    timeline *line = GF_NEW(reader->arena, timeline);
    size_t width = 0;
    if (!gf_object_read(reader, map, &gf_keys_schema, line) ||
        !read_keys(reader, gf_term_follow(gf_term_get(map, "keys")), line,
                   &width))
        return false;
    for (size_t c = 0; c < width; c++)
        *GF_PUSH(reader->arena, numbers) = component(reader->arena, line, c);
    numbers->opaque = true;
    for (size_t i = 0; i < line->count; i++) {
        numbers->colors |= line->keys[i].value.colors;
        numbers->opaque &= line->keys[i].value.opaque;
    }
    return true;
}
