/* llvmpipe runs 8 pixels through one chain of instructions, waits for each, and
 * moves nothing out of a loop. So a shader is rebuilt from its graph: with what
 * a loop does not change before the loop, and with several pixels side by side.
 */
#include "glsl/passes/optimise/cost.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

/* Below this, no shader draws for long enough to be worth a look. */
enum { MIN_PIXELS = 128 * 128 };

enum { MIN_REPEATS = 4, MAX_REPEATS = 8 };

typedef struct {
    int least, most;
} range;

/* What the user and the target leave to choose from. */
typedef struct {
    range width, axis, repeats;
} choices;

typedef struct {
    gf_ssa_footprint footprint;
    double milliseconds;
} estimate;

static void try_widths(const gf_cost *cost, range widths,
                       const gf_glsl_target *target, estimate *best)
{
    /* llvmpipe gives its threads tiles of invocations, so larger footprints
     * would leave some of them idle. A width that is asked for stands. */
    const int fitting = GF_GLSL_MAX_WIDTH / cost->footprint.repeats;
    if (widths.most > fitting)
        widths.most = fitting > widths.least ? fitting : widths.least;
    for (int width = widths.least; width <= widths.most; width *= 2) {
        const double time = gf_cost_milliseconds(cost, width, target);
        if (time < best->milliseconds) {
            *best = (estimate){cost->footprint, time};
            best->footprint.width = width;
        }
    }
}

/* Rebuilding may round otherwise, so the vectors have no say in whether it is
 * done. All footprints give the same pixels. */
static gf_ssa_footprint choose_footprint(const gf_ssa_graph *graph,
                                         choices among, bool forced,
                                         const gf_glsl_target *target)
{
    gf_glsl_target usual = *target;
    usual.wide_vectors = false;
    estimate best = {.milliseconds = INFINITY}, usual_best = best;
    double written_ms = INFINITY;
    for (int axis = among.axis.least; axis <= among.axis.most; axis++) {
        for (int repeats = among.repeats.least; repeats <= among.repeats.most;
             repeats = repeats > 1 ? 2 * repeats : MIN_REPEATS) {
            const gf_cost cost = gf_cost_of_graph(
                graph, (gf_ssa_footprint){.axis = (gf_ssa_axis)axis,
                                          .repeats = repeats});
            try_widths(&cost, among.width, target, &best);
            try_widths(&cost, among.width, &usual, &usual_best);
            if (repeats == 1 && !forced)
                written_ms = gf_cost_milliseconds(&cost, 0, &usual);
        }
    }
    return usual_best.milliseconds < written_ms ? best.footprint
                                                : (gf_ssa_footprint){0};
}

/* Returns 0 if the user leaves it to us. */
static int asked_width(const gf_pass_context *context)
{
    const char *given = gf_option(context->defines, "GF_OPTIMISE_WIDTH");
    const long number = given ? strtol(given, NULL, 10) : 0;
    return !given         ? 0
           : number < 1   ? 1
           : number == 2  ? 2
           : number == 8  ? 8
           : number == 16 ? 16
                          : 4;
}

static range allowed_axes(const gf_pass_context *context)
{
    const char *given = gf_option(context->defines, "GF_OPTIMISE_AXIS");
    return (range){given && gf_text_equals(given, "y") ? GF_SSA_Y : GF_SSA_X,
                   given && gf_text_equals(given, "x") ? GF_SSA_X : GF_SSA_Y};
}

/* The repeats share one loop budget. */
static range allowed_repeats(const gf_pass_context *context)
{
    if (gf_option_is_off(context->defines, "GF_OPTIMISE_REPEATS") ||
        gf_driver_runs_in_budget(context->unit) < MAX_REPEATS)
        return (range){1, 1};
    return (range){
        gf_option(context->defines, "GF_OPTIMISE_REPEATS") ? MAX_REPEATS : 1,
        MAX_REPEATS};
}

void gf_optimise_ssa(gf_pass_context *context)
{
    const gf_glsl_target *target = &context->desc->target;
    const int asked = asked_width(context);
    const bool forced =
        asked > 1 || gf_option(context->defines, "GF_OPTIMISE_SSA");
    gf_ssa_graph graph;
    if (context->unit->stage != GF_STAGE_FRAGMENT ||
        context->desc->instrumentation ||
        target->pixels < (forced ? 1 : MIN_PIXELS) ||
        !gf_ssa_build(&graph, context) || !gf_ssa_schedule(&graph))
        return;
    gf_ssa_find_repeats(&graph);
    choices among = {{1, 1}, {GF_SSA_X, GF_SSA_X}, {1, 1}};
    if (target->screen.width && !graph.interpolates)
        among = (choices){asked ? (range){asked, asked}
                                : (range){1, GF_GLSL_MAX_WIDTH},
                          allowed_axes(context), allowed_repeats(context)};
    const gf_ssa_footprint chosen =
        choose_footprint(&graph, among, forced, target);
    if (!chosen.width)
        return;
    if (chosen.width * chosen.repeats > 1)
        context->screen.footprint =
            chosen.axis == GF_SSA_X ? (gf_size){chosen.width, chosen.repeats}
                                    : (gf_size){chosen.repeats, chosen.width};
    /* The old tree, which is about to go, shows better how long its loops are.
     */
    gf_driver_loop_budget(context);
    gf_ssa_emit(&graph, chosen, context);
    context->rebuilt = true;
}
