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
    double sampling_work; /* the part of `work.own` that reads textures */
    double written_work;  /* with nothing moved out of a loop */
} estimate;

static double count_runs(const gf_ssa_loop *loop)
{
    return loop ? loop->iterations * count_runs(loop->parent) : 1;
}

static estimate estimate_graph(const gf_ssa_graph *graph)
{
    estimate total = {0};
    for (size_t i = 0; i < graph->values.count; i++) {
        const gf_ssa *value = graph->values.items[i];
        const double size = gf_ssa_size(value);
        const double work = size * count_runs(value->loop);
        total.written_work += fmax(work, size * count_runs(value->origin));
        if (value->wide && value->kind == GF_SSA_CALL &&
            value->operand[0]->type->kind == GF_TYPE_OPAQUE)
            total.sampling_work += work;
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

/* With a width of 0, for the shader as it is. Where nothing is hoisted, Mesa 26
 * does a little better with that than with one pixel of the graph. */
static double total_ms(estimate of, int width, const gf_glsl_target *target)
{
    const double overlap = width == 1 ? 1.2 : width == 2 ? 0.7 : 0.55;
    /* A texture read has enough to do at once without other pixels. */
    const double own = (of.work.own - of.sampling_work) * overlap +
                       of.sampling_work * fmax(overlap, 0.9);
    /* The rows are copied into place, from memory that is new at first. */
    const double copy = width < 2 ? 0
                                  : 2e-7 * target->pixels *
                                        (double)target->pixel_bytes *
                                        (target->frames + 3);
    const double work =
        width ? 1.2 * of.work.shared / width + own : of.written_work;
    const double compile = compile_ms(of, width ? width : 1);
    /* llvmpipe compiles a short shader twice if it fills one large target. */
    const double again =
        width < 2 && target->frames > 1 ? fmin(0.7 * compile, 8) : 0;
    return (width ? 2 : 0) + compile + again + copy +
           1.3e-8 * target->pixels * target->frames * work;
}

static int choose_width(estimate of, int widest, const gf_glsl_target *target)
{
    int best = 0;
    for (int width = 1; width <= widest; width *= 2) {
        if (total_ms(of, width, target) < total_ms(of, best, target))
            best = width;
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
