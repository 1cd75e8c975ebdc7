#include "glsl/loops.h"

#include "glsl/bounds.h"
#include "glsl/values.h"

#include <math.h>

/* Counting gives up here, which is past any budget that matters. */
enum { MAX_TRIPS = 1 << 16, MAX_WORK = 1 << 22 };

typedef struct {
    const gf_glsl_tokens *shader;
    const gf_token *tokens;
    const gf_scalar *known;
    const gf_loop **loop_at; /* by the token of its keyword */
    double *costs;           /* by declaration; NAN until it is asked for */
    int depth;
    size_t work;
} counter;

/* Reads "i++", "--i", "i += 2" and the like. Returns the variable, or NULL. */
static const gf_declaration *read_step(const counter *c, gf_token_range step,
                                       double *change)
{
    if (step.end < step.begin + 2)
        return NULL;
    const gf_token *first = &c->tokens[step.begin];
    bool prefix = first->kind == GF_TOKEN_SYMBOL;
    const gf_token *name = first + prefix, *sign = first + !prefix;
    gf_token_range rest = {step.begin + 2, step.end};
    if (gf_token_in(sign, "++ --") && rest.begin == rest.end)
        *change = 1;
    else if (gf_token_in(sign, "+= -="))
        *change = gf_evaluate(c->tokens, rest, c->known).value;
    else
        return NULL;
    if (sign->word->text[0] == '-')
        *change = -*change;
    return name->declaration;
}

/* The head of a loop such as "for (int i = 0; i < 9; i++)". */
typedef struct {
    const gf_declaration *variable; /* which nothing else changes */
    gf_scalar start;
    double change, limit; /* the change is towards the limit */
    bool inclusive;
} progression;

static bool read_progression(const counter *c, const gf_loop *loop,
                             progression *run)
{
    const gf_declaration *variable = read_step(c, loop->step, &run->change);
    gf_token_range test = loop->condition;
    if (!variable || variable->writes != 1 ||
        variable->name < loop->whole.begin ||
        gf_syntax_find(c->tokens, test, "|| ^^ ? , = == !=") != test.end)
        return false;
    test.end = gf_syntax_find(c->tokens, test, "&&");
    const gf_token *name = &c->tokens[test.begin];
    if (name->declaration != variable ||
        !gf_token_in(&name[1], run->change > 0 ? "< <=" : "> >="))
        return false;
    test.begin += 2;
    const gf_scalar limit = gf_evaluate(c->tokens, test, c->known);
    run->variable = variable;
    run->start = gf_values_initial(c->shader, variable, c->known);
    run->limit = limit.value;
    run->inclusive = gf_token_in(&name[1], "<= >=");
    return run->start.kind && limit.kind && run->change != 0;
}

static double count_steps(counter *c, const progression *run)
{
    double direction = copysign(1, run->change);
    bool real = run->start.kind == GF_SCALAR_FLOAT;
    double value = run->start.value;
    for (int trips = 0; trips < MAX_TRIPS && c->work++ < MAX_WORK; trips++) {
        /* An integer that wraps round would pass the test again. */
        if (fabs(value) >= 0x1p31 ||
            (run->start.kind == GF_SCALAR_UINT && value < 0))
            break;
        if (value * direction > run->limit * direction ||
            (value == run->limit && !run->inclusive))
            return trips + real; /* a driver may round the limit otherwise */
        value = real ? (float)(value + run->change) : value + run->change;
    }
    return INFINITY;
}

static double count_trips(counter *c, const gf_loop *loop)
{
    /* Mesa builds a switch from a loop that runs once. */
    if (gf_token_is(&c->tokens[loop->whole.begin], "switch"))
        return 1;
    progression run;
    return read_progression(c, loop, &run) ? count_steps(c, &run) : INFINITY;
}

static double range_cost(counter *c, gf_token_range range,
                         const gf_declaration *caller);

static double function_cost(counter *c, const gf_declaration *function)
{
    double *cost = &c->costs[function->index];
    if (isnan(*cost)) {
        *cost = INFINITY; /* for a call that comes back here */
        *cost = range_cost(c, gf_syntax_inside(c->tokens, function->body),
                           function);
    }
    return *cost;
}

/* Without types the overload is not known, so take the dearest in sight. */
static double call_cost(counter *c, size_t name, const gf_declaration *caller)
{
    const gf_word *word = c->tokens[name].word;
    double cost = 0;
    for (const gf_declaration *function = word->function; function;
         function = function->overload) {
        if (c->work++ >= MAX_WORK)
            return INFINITY;
        if (function->body && function != caller &&
            (function->name < name || word->has_prototype))
            cost = fmax(cost, function_cost(c, function));
    }
    return cost;
}

static double range_cost(counter *c, gf_token_range range,
                         const gf_declaration *caller)
{
    double cost = ++c->depth > GF_GLSL_MAX_NESTING ? INFINITY : 0;
    for (size_t i = range.begin; i < range.end && isfinite(cost); i++) {
        const gf_declaration *named = c->tokens[i].declaration;
        const gf_loop *loop = c->loop_at[i];
        if (loop) {
            /* The pass that only finds the condition false counts too, and
             * llvmpipe enters each loop in it once, with no lane active. */
            gf_token_range inside = {i + 1, loop->whole.end};
            cost += (count_trips(c, loop) + 1) *
                    (range_cost(c, inside, caller) + 1);
            i = inside.end - 1;
        } else if (named && named->kind == GF_DECLARES_FUNCTION) {
            cost += call_cost(c, i, caller);
        }
    }
    c->depth--;
    return cost;
}

double gf_loops_bound(const gf_glsl_tokens *shader, const gf_scalar *known,
                      gf_arena *scratch)
{
    if (shader->loops.count == 0)
        return 0;
    const gf_declarations *declarations = &shader->declarations;
    counter c = {
        .shader = shader,
        .tokens = shader->text.tokens,
        .known = known,
        .loop_at = GF_NEW_ARRAY(scratch, const gf_loop *, shader->text.count),
        .costs = GF_NEW_ARRAY(scratch, double, declarations->count),
    };
    for (size_t i = 0; i < shader->loops.count; i++)
        c.loop_at[shader->loops.items[i].whole.begin] = &shader->loops.items[i];
    for (size_t i = 0; i < declarations->count; i++)
        c.costs[i] = NAN;

    double cost = 0;
    for (size_t i = 0; i < declarations->count; i++) {
        const gf_declaration *global = declarations->items[i];
        if (global->kind == GF_DECLARES_VARIABLE && global->depth == 0)
            cost += range_cost(&c, global->initialiser, NULL);
        else if (global->kind == GF_DECLARES_FUNCTION && global->body &&
                 gf_token_is(&c.tokens[global->name], "main"))
            cost += function_cost(&c, global);
    }
    return cost;
}

static gf_interval bound_counter(const progression *run)
{
    const bool whole =
        run->start.kind != GF_SCALAR_FLOAT && run->limit == floor(run->limit);
    const double last =
        run->limit - (whole && !run->inclusive ? copysign(1, run->change) : 0);
    if (run->change > 0)
        return (gf_interval){run->start.value, last};
    /* An unsigned one may wrap round on its way down. */
    return run->start.kind == GF_SCALAR_UINT
               ? GF_INTERVAL_ANY
               : (gf_interval){last, run->start.value};
}

const gf_interval *gf_loops_counters(const gf_glsl_tokens *shader,
                                     const gf_scalar *known, gf_arena *arena)
{
    const counter c = {
        .shader = shader, .tokens = shader->text.tokens, .known = known};
    gf_interval *bounds =
        GF_NEW_ARRAY(arena, gf_interval, shader->declarations.count);
    for (size_t i = 0; i < shader->declarations.count; i++)
        bounds[i] = GF_INTERVAL_ANY;
    for (size_t i = 0; i < shader->loops.count; i++) {
        progression run;
        if (read_progression(&c, &shader->loops.items[i], &run))
            bounds[run.variable->index] = bound_counter(&run);
    }
    return bounds;
}
