/* WebGL clamps a subscript to its array, and shaders rely on it. Other shaders
 * get the same, since llvmpipe would read whatever lies beside the array. */
#include "glsl/loops.h"
#include "glsl/overloads.h"
#include "glsl/rewrite.h"

#include <math.h>

/* As much of an expression's type as its subscripts need. Zero is unknown. */
typedef struct {
    const gf_declaration *record;
    const gf_dimension *dimensions;
    size_t rank;
    int columns, rows;
} shape;

typedef struct {
    gf_rewrite *rewrite;
    const gf_interval *counters; /* by declaration */
    shape *shapes;               /* these two by phrase */
    gf_interval *intervals;
} checker;

static shape shape_of_name(const char *type_name)
{
    gf_glsl_variable variable;
    gf_language_describe_type(type_name, &variable);
    return variable.base <= GF_GLSL_BOOL
               ? (shape){.columns = variable.columns, .rows = variable.rows}
               : (shape){0};
}

static shape shape_of_type(const checker *c, const gf_type *type)
{
    shape result = shape_of_name(c->rewrite->tokens[type->name].word->text);
    /* The subscript of a sampler or a block has to stay as it is. */
    if (type->record ? type->record->kind != GF_DECLARES_STRUCT : !result.rows)
        return (shape){0};
    result.record = type->record;
    result.dimensions = type->dimensions;
    result.rank = type->rank;
    return result;
}

static shape shape_of_call(const checker *c, const gf_phrase *call)
{
    const gf_declaration *named = call->head->declaration;
    if (named && named->kind == GF_DECLARES_FUNCTION)
        return named->overload ||
                       gf_overloads_is_built_in(call->head->word->text)
                   ? (shape){0}
                   : shape_of_type(c, &named->type);
    shape result = named ? (shape){.record = named}
                         : shape_of_name(call->head->word->text);
    if (!gf_token_is(call->head + 1, "["))
        return result;
    gf_dimension *dimension = GF_NEW(c->rewrite->arena, gf_dimension);
    for (const gf_phrase *at = call->first; at; at = at->next)
        dimension->length++;
    return (shape){.dimensions = dimension, .rank = 1};
}

static shape shape_of_member(const checker *c, shape whole,
                             const gf_token *name)
{
    if (whole.rank > 0 || gf_token_is(name + 1, "("))
        return (shape){0};
    for (size_t i = 0; whole.record && i < whole.record->members.count; i++) {
        const gf_declaration *member = whole.record->members.items[i];
        if (c->rewrite->tokens[member->name].word == name->word)
            return shape_of_type(c, &member->type);
    }
    return (shape){.columns = 1,
                   .rows = whole.rows > 1 ? (int)name->word->length : 0};
}

static shape shape_of_element(shape whole)
{
    if (whole.rank == 0)
        return (shape){.columns = 1,
                       .rows = whole.columns > 1 ? whole.rows : 0};
    whole.dimensions++;
    whole.rank--;
    return whole;
}

static shape find_shape(const checker *c, const gf_phrase *phrase)
{
    const gf_declaration *named = phrase->head->declaration;
    const gf_phrase *first = phrase->first;
    switch (phrase->kind) {
    case GF_PHRASE_LEAF:
        return named ? shape_of_type(c, &named->type) : (shape){0};
    case GF_PHRASE_CALL:
        return shape_of_call(c, phrase);
    case GF_PHRASE_MEMBER:
        return shape_of_member(c, c->shapes[first->index], phrase->head);
    case GF_PHRASE_ELEMENT:
        return shape_of_element(c->shapes[first->index]);
    default:
        return gf_phrase_is(phrase, GF_PHRASE_GROUP, "(")
                   ? c->shapes[first->index]
                   : (shape){0};
    }
}

/* Returns 0 if it is not known. */
static int length_of(shape whole)
{
    if (whole.rank > 0)
        return whole.dimensions->length;
    return whole.columns > 1 ? whole.columns : whole.rows;
}

static gf_interval apply(char sign, gf_interval a, gf_interval b)
{
    if (sign == '+')
        return (gf_interval){a.low + b.low, a.high + b.high};
    if (sign == '-')
        return (gf_interval){a.low - b.high, a.high - b.low};
    return a.low >= 0 && b.low >= 0 && isfinite(a.high + b.high)
               ? (gf_interval){a.low * b.low, a.high * b.high}
               : GF_INTERVAL_ANY;
}

static gf_interval find_interval(const checker *c, const gf_phrase *phrase)
{
    const gf_phrase *first = phrase->first;
    if (phrase->kind == GF_PHRASE_LEAF) {
        const gf_declaration *named = phrase->head->declaration;
        const gf_scalar scalar =
            gf_evaluate(c->rewrite->tokens, phrase->range, c->rewrite->known);
        if (scalar.kind)
            return (gf_interval){scalar.value, scalar.value};
        return named ? c->counters[named->index] : GF_INTERVAL_ANY;
    }
    if (gf_phrase_is(phrase, GF_PHRASE_GROUP, "("))
        return c->intervals[first->index];
    if (gf_phrase_is(phrase, GF_PHRASE_BINARY, "+ - *"))
        return apply(phrase->head->word->text[0], c->intervals[first->index],
                     c->intervals[first->next->index]);
    return GF_INTERVAL_ANY;
}

/* A loop's counter is left bare where it is safe: that is how Mesa finds the
 * loops that it must unroll to keep an array in registers. */
static void clamp(const checker *c, const gf_phrase *element)
{
    const gf_phrase *subscript = element->first->next;
    const gf_interval interval = c->intervals[subscript->index];
    const int length = length_of(c->shapes[element->first->index]);
    if (length == 0 || subscript->constant ||
        (interval.low >= 0 && interval.high < length))
        return;
    /* The shift keeps a float from being taken for a subscript. */
    gf_rewrite_enclose(
        c->rewrite, subscript, "clamp(int((",
        gf_arena_format(c->rewrite->arena, ") >> 0), 0, %d)", length - 1));
}

void gf_rewrite_subscripts(gf_rewrite *rewrite)
{
    const gf_phrases *phrases = &rewrite->phrases;
    gf_arena *arena = rewrite->arena;
    const checker c = {
        .rewrite = rewrite,
        .counters = gf_loops_counters(rewrite->shader, rewrite->known, arena),
        .shapes = GF_NEW_ARRAY(arena, shape, phrases->count),
        .intervals = GF_NEW_ARRAY(arena, gf_interval, phrases->count),
    };
    for (size_t i = 0; i < phrases->count; i++) {
        const gf_phrase *phrase = phrases->items[i];
        c.shapes[i] = find_shape(&c, phrase);
        c.intervals[i] = find_interval(&c, phrase);
        if (phrase->kind == GF_PHRASE_ELEMENT)
            clamp(&c, phrase);
    }
}
