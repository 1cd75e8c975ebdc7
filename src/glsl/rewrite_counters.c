/* Mesa counts the passes of `for (float x = 0.; x <= 1.; x += .1)` by
 * multiplying the step, and unrolls it 11 times. Adding the step up, as the
 * loop says and as other drivers do, gives 10. Where the two counts differ, the
 * step is hidden from the compiler. That never changes what a loop means, so a
 * wrong guess at its start does no harm. */
#include "glsl/rewrite.h"

enum { MAX_PASSES = 256 }; /* more than Mesa unrolls */

typedef struct {
    float start, step, limit;
    bool inclusive;
} counter;

static bool goes_on(const counter *c, float value)
{
    if (value == c->limit)
        return c->inclusive;
    return (value < c->limit) == (c->step > 0);
}

static bool is_miscounted(const counter *c)
{
    float sum = c->start;
    for (int pass = 1; pass <= MAX_PASSES && goes_on(c, sum); pass++) {
        const float distance = (float)pass * c->step;
        sum += c->step;
        if (goes_on(c, sum) != goes_on(c, c->start + distance))
            return true;
    }
    return false;
}

static gf_scalar value_of(const gf_rewrite *rewrite, gf_token_range range)
{
    return gf_evaluate(rewrite->tokens, range, rewrite->known);
}

/* Returns what the head of the loop assigns to the variable; else zero. */
static double find_start(const gf_rewrite *rewrite, const gf_loop *loop,
                         const gf_declaration *variable)
{
    const gf_token *tokens = rewrite->tokens;
    for (size_t i = loop->whole.begin; i < loop->condition.begin; i++) {
        if (tokens[i].declaration != variable ||
            !gf_token_is(&tokens[i + 1], "="))
            continue;
        gf_token_range value = {i + 2, loop->condition.begin};
        value.end = gf_syntax_find(tokens, value, ", ;");
        return value_of(rewrite, value).value;
    }
    return 0;
}

/* Goes down to `a` in "a && b" or "a, b". */
static const gf_phrase *first_part(const gf_rewrite *rewrite,
                                   gf_token_range range)
{
    const gf_phrase *phrase = rewrite->edits[range.begin].starts;
    while (gf_phrase_is(phrase, GF_PHRASE_BINARY, "&& ,"))
        phrase = phrase->first;
    return phrase;
}

static void protect(gf_rewrite *rewrite, const gf_loop *loop)
{
    const gf_phrase *test = first_part(rewrite, loop->condition);
    const gf_phrase *step = first_part(rewrite, loop->step);
    if (!gf_phrase_is(test, GF_PHRASE_BINARY, "< <= > >=") ||
        !gf_phrase_is(step, GF_PHRASE_BINARY, "+= -="))
        return;
    const gf_declaration *variable = step->first->head->declaration;
    const gf_scalar change = value_of(rewrite, step->first->next->range);
    const gf_scalar limit = value_of(rewrite, test->first->next->range);
    if (!variable || variable != test->first->head->declaration ||
        change.kind != GF_SCALAR_FLOAT || !limit.kind)
        return;
    const counter c = {.start = (float)find_start(rewrite, loop, variable),
                       .step = (float)(gf_token_is(step->head, "+=")
                                           ? change.value
                                           : -change.value),
                       .limit = (float)limit.value,
                       .inclusive = gf_token_in(test->head, "<= >=")};
    if (is_miscounted(&c))
        gf_rewrite_pass(rewrite, step->first->next, GF_HELPER_HIDDEN);
}

void gf_rewrite_counters(gf_rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->shader->loops.count; i++)
        protect(rewrite, &rewrite->shader->loops.items[i]);
}
