/* Mesa counts the passes of `for (float x = 0.; x <= 1.; x += .1)` by
 * multiplying the step, and unrolls it 11 times. Adding the step up, as the
 * loop says and as other drivers do, gives 10. Unless the two counts are known
 * to agree, the step is hidden from the compiler. That costs the unrolling, but
 * never changes what a loop means. */
#include "glsl/rewrite.h"

#include <math.h>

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

static bool counts_agree(const counter *c)
{
    float sum = c->start;
    for (int pass = 1; pass <= MAX_PASSES && goes_on(c, sum); pass++) {
        const float distance = (float)pass * c->step;
        sum += c->step;
        if (goes_on(c, sum) != goes_on(c, c->start + distance))
            return false;
    }
    return true;
}

static gf_scalar value_of(const gf_rewrite *rewrite, gf_token_range range)
{
    return gf_evaluate(rewrite->tokens, range, rewrite->known);
}

/* Tells whether a loop is "for (float x = A; x < B; ...)", with A and B known
 * and the counts the same. */
static bool is_proven(const gf_rewrite *rewrite, const gf_loop *loop,
                      const gf_declaration *variable, double step)
{
    const gf_phrase *test = rewrite->edits[loop->condition.begin].starts;
    if (!gf_phrase_is(test, GF_PHRASE_BINARY, "< <= > >=") ||
        test->first->head->declaration != variable ||
        variable->name < loop->whole.begin)
        return false;
    const gf_scalar start = value_of(rewrite, variable->initialiser);
    const gf_scalar limit = value_of(rewrite, test->first->next->range);
    return start.kind && limit.kind &&
           counts_agree(&(counter){(float)start.value, (float)step,
                                   (float)limit.value,
                                   gf_token_in(test->head, "<= >=")});
}

/* Tells whether the compiler might see one value for the whole loop. */
static bool is_fixed(const gf_rewrite *rewrite, const gf_loop *loop,
                     gf_token_range step)
{
    for (size_t i = step.begin; i < step.end; i++) {
        const gf_declaration *named = rewrite->tokens[i].declaration;
        if (named && (named->writes > 0 || named->name > loop->whole.begin ||
                      named->kind == GF_DECLARES_FUNCTION))
            return false;
    }
    return true;
}

/* Returns the `+=` of "x += a", or the `+` of "x = x + a", for the x of `name`.
 * Likewise for a minus; else NULL. */
static const gf_phrase *find_advance(const gf_phrase *name)
{
    const gf_phrase *sum = name ? name->parent : NULL;
    if (!sum || sum->first != name)
        return NULL;
    const bool assigned =
        gf_phrase_is(sum, GF_PHRASE_BINARY, "+ -") &&
        gf_phrase_is(sum->parent, GF_PHRASE_BINARY, "=") &&
        sum->parent->first->head->declaration == name->head->declaration;
    return assigned || gf_phrase_is(sum, GF_PHRASE_BINARY, "+= -=") ? sum
                                                                    : NULL;
}

static bool is_tested(const gf_rewrite *rewrite, const gf_loop *loop,
                      const gf_declaration *variable)
{
    for (size_t i = loop->condition.begin; i < loop->condition.end; i++) {
        if (rewrite->tokens[i].declaration == variable)
            return true;
    }
    return false;
}

static void protect(gf_rewrite *rewrite, const gf_loop *loop, size_t token)
{
    const gf_declaration *variable = rewrite->tokens[token].declaration;
    const gf_phrase *advance = find_advance(rewrite->edits[token].ends);
    if (!variable || !advance ||
        !gf_token_is(&rewrite->tokens[variable->type.name], "float") ||
        !is_tested(rewrite, loop, variable))
        return;
    const gf_phrase *step = advance->first->next;
    const gf_scalar size = value_of(rewrite, step->range);
    const double change =
        gf_token_in(advance->head, "+ +=") ? size.value : -size.value;
    /* Multiples of 1/256 add up without rounding. */
    if (size.kind ? fmod(change * 256, 1) != 0 &&
                        !is_proven(rewrite, loop, variable, change)
                  : is_fixed(rewrite, loop, step->range))
        gf_rewrite_pass(rewrite, step, GF_HELPER_HIDDEN);
}

void gf_rewrite_counters(gf_rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->shader->loops.count; i++) {
        const gf_loop *loop = &rewrite->shader->loops.items[i];
        for (size_t at = loop->whole.begin; at < loop->whole.end; at++)
            protect(rewrite, loop, at);
    }
}
