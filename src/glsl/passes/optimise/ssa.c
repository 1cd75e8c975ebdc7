/* llvmpipe runs 8 pixels through one chain of instructions, waits for each, and
 * moves nothing out of a loop. So a shader is rebuilt from its graph: with what
 * a loop does not change before the loop, and with several pixels side by side.
 */
#include "glsl/passes/optimise/cost.h"

#include <math.h>
#include <stdlib.h>

/* Below this, no shader draws for long enough to be worth a look. */
enum { MIN_PIXELS = 128 * 128 };

static int cheapest_width(const gf_cost *cost, int narrowest, int widest,
                          const gf_glsl_target *target)
{
    int best = narrowest;
    for (int width = 1; width <= widest; width *= 2) {
        if (gf_cost_milliseconds(cost, width, target) <
            gf_cost_milliseconds(cost, best, target))
            best = width;
    }
    return best;
}

/* Rebuilding may round otherwise, so the vectors have no say in whether it is
 * done. Widths from 1 up all give the same pixels. */
static int choose_width(const gf_cost *cost, int widest,
                        const gf_glsl_target *target)
{
    gf_glsl_target usual = *target;
    usual.wide_vectors = false;
    return cheapest_width(cost, 0, widest, &usual)
               ? cheapest_width(cost, 1, widest, target)
               : 0;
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
    const gf_cost cost = gf_cost_of_graph(&graph);
    const int widest = !target->columns || graph.interpolates ? 1
                       : asked                                ? asked
                               : GF_GLSL_MAX_WIDTH;
    int width = choose_width(&cost, widest, target);
    if (forced &&
        isfinite(gf_cost_milliseconds(&cost, asked ? widest : 1, target)) &&
        (asked || !width))
        width = asked ? widest : 1;
    if (!width)
        return;
    /* The old tree, which is about to go, shows better how long its loops are.
     */
    gf_driver_loop_budget(context);
    gf_ssa_emit(&graph, width, target->columns);
    context->width = width;
}
