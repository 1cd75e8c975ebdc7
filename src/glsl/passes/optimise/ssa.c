/* llvmpipe runs 8 pixels through one chain of instructions, waits for each, and
 * moves nothing out of a loop. So a shader is rebuilt from its graph: with what
 * a loop does not change before the loop, and with several pixels side by side.
 */
#include "glsl/passes/optimise/cost.h"

#include <math.h>
#include <stdlib.h>

/* Below this, no shader draws for long enough to be worth a look. */
enum { MIN_PIXELS = 128 * 128 };

/* What the user and the target leave to choose from. */
typedef struct {
    gf_cost costs[GF_SSA_AXIS_COUNT];
    gf_ssa_axis first_axis, last_axis;
    int narrowest, widest; /* 0 is the shader as it is written */
} choices;

static gf_ssa_span cheapest_span(const choices *among,
                                 const gf_glsl_target *target)
{
    gf_ssa_span best = {0};
    double least = INFINITY;
    for (gf_ssa_axis axis = among->first_axis; axis <= among->last_axis;
         axis++) {
        for (int width = among->narrowest; width <= among->widest;
             width = width ? 2 * width : 1) {
            const double time =
                gf_cost_milliseconds(&among->costs[axis], width, target);
            if (time < least)
                best = (gf_ssa_span){width, axis};
            least = fmin(least, time);
        }
    }
    return best;
}

/* Rebuilding may round otherwise, so the vectors have no say in whether it is
 * done. Widths from 1 up all give the same pixels. */
static gf_ssa_span choose_span(choices among, const gf_glsl_target *target)
{
    gf_glsl_target usual = *target;
    usual.wide_vectors = false;
    if (!cheapest_span(&among, &usual).width)
        return (gf_ssa_span){0};
    among.narrowest = among.narrowest ? among.narrowest : 1;
    return cheapest_span(&among, target);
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
    const int widest = !target->screen.width || graph.interpolates ? 1
                       : asked                                     ? asked
                               : GF_GLSL_MAX_WIDTH;
    const char *axis = gf_option(context->defines, "GF_OPTIMISE_AXIS");
    const gf_ssa_span span =
        choose_span((choices){{gf_cost_of_graph(&graph, GF_SSA_X),
                               gf_cost_of_graph(&graph, GF_SSA_Y)},
                              axis && *axis == 'y' ? GF_SSA_Y : GF_SSA_X,
                              axis && *axis == 'x' ? GF_SSA_X : GF_SSA_Y,
                              !forced ? 0
                              : asked ? widest
                                      : 1,
                              widest},
                    target);
    if (!span.width)
        return;
    /* The old tree, which is about to go, shows better how long its loops are.
     */
    gf_driver_loop_budget(context);
    gf_ssa_emit(&graph, span, target->screen);
    context->footprint = span.axis == GF_SSA_X ? (gf_size){span.width, 1}
                                               : (gf_size){1, span.width};
}
