/* llvmpipe runs 8 pixels through one chain of instructions, waits for each, and
 * moves nothing out of a loop. So a shader is rebuilt from its graph: with what
 * a loop does not change before the loop, and with several pixels side by side.
 */
#include "glsl/passes/optimise/ssa.h"

#include "base/text.h"

#include <math.h>

/* Below this, no shader draws for long enough to be worth a look. */
enum { MIN_PIXELS = 128 * 128 };
/* LLVM's time grows faster than the code from here on. */
enum { MAX_SIZE = 60000 };

/* In instructions: those that the pixels of an invocation share, and those that
 * each has to itself. */
typedef struct {
    double shared, own;
} cost;

typedef struct {
    cost size, work;
} estimate;

static estimate estimate_graph(const gf_ssa_graph *graph)
{
    estimate total = {0};
    for (size_t i = 0; i < graph->values.count; i++) {
        const gf_ssa *value = graph->values.items[i];
        const double size = gf_ssa_size(value);
        double work = size;
        for (const gf_ssa_loop *loop = value->loop; loop; loop = loop->parent)
            work *= loop->iterations;
        *(value->wide ? &total.size.own : &total.size.shared) += size;
        *(value->wide ? &total.work.own : &total.work.shared) += work;
    }
    return total;
}

/* The rates were measured on public shaders; only their ratio matters. */
static double compile_ms(estimate of, int width)
{
    const double size = of.size.shared + of.size.own * width;
    return size > MAX_SIZE ? INFINITY : 0.025 * size;
}

static double draw_ms(estimate of, int width, const gf_glsl_target *target)
{
    const double overlap = width == 1 ? 1 : width == 2 ? 0.7 : 0.55;
    return 1.3e-8 * target->pixels * target->frames *
           (of.work.shared / width + of.work.own * overlap);
}

/* Returns 0 if the shader is best left as it is. */
static int choose_width(estimate of, int widest, const gf_glsl_target *target)
{
    int best = 0;
    /* Rebuilding has to save more than it takes. */
    double least = compile_ms(of, 1) + draw_ms(of, 1, target);
    if (draw_ms(of, 1, target) > 0.2 * compile_ms(of, 1) + 2)
        best = 1;
    /* llvmpipe compiles a short shader twice if it fills one large target. */
    if (target->frames > 1)
        least += fmin(0.7 * compile_ms(of, 1), 8);
    for (int width = 2; best && width <= widest; width *= 2) {
        const double ms = compile_ms(of, width) + draw_ms(of, width, target);
        if (ms < least) {
            least = ms;
            best = width;
        }
    }
    return best;
}

static bool option_is(const gf_pass_context *context, const char *name,
                      const char *value)
{
    const char *given = gf_pass_option(context, name);
    return given && gf_text_equals(given, value);
}

/* Returns 0 if the user leaves it to us. */
static int asked_width(const gf_pass_context *context)
{
    static const char name[] = "GF_OPTIMISE_WIDTH";
    return !gf_pass_option(context, name)  ? 0
           : option_is(context, name, "0") ? 1
           : option_is(context, name, "2") ? 2
                                           : GF_GLSL_MAX_WIDTH;
}

void gf_optimise_ssa(gf_pass_context *context)
{
    const gf_glsl_target *target = &context->desc->target;
    const int asked = asked_width(context);
    const bool forced = asked > 1 || gf_pass_option(context, "GF_OPTIMISE_SSA");
    gf_ssa_graph graph;
    if (context->unit->stage != GF_STAGE_FRAGMENT ||
        context->desc->instrumentation ||
        target->pixels < (forced ? 1 : MIN_PIXELS) ||
        !gf_ssa_build(&graph, context) || !gf_ssa_schedule(&graph))
        return;
    const estimate of = estimate_graph(&graph);
    const int widest = !target->height || graph.interpolates ? 1
                       : asked                               ? asked
                               : GF_GLSL_MAX_WIDTH;
    int width = choose_width(of, widest, target);
    if (forced && isfinite(compile_ms(of, widest)) && (asked || !width))
        width = asked ? widest : 1;
    if (!width)
        return;
    /* The old tree, which is about to go, shows better how long its loops are.
     */
    gf_driver_loop_budget(context);
    gf_ssa_emit(&graph, width, target->height);
    context->width = width;
}
