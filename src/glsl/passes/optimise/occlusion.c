/* With several samples, llvmpipe shades what is hidden too. The renderer can
 * find that out first, with a probe: the same vertex stage, and a fragment
 * stage that does nothing. Both must then place each vertex alike. */
#include "glsl/passes/optimise/cost.h"

#include <math.h>

/* Drawing that repays a probe's compile in about ten frames. */
static const double worthwhile_ms = 1.5;

static bool is_forced(const gf_pass_context *context)
{
    return gf_option(context->defines, "GF_OPTIMISE_OCCLUSION") != NULL;
}

/* Each cluster would count its triangles from zero. A block of built-in outputs
 * must be declared before any of them is named. */
static bool can_probe(const gf_pass_context *context)
{
    const gf_glsl_emit_desc *desc = context->desc;
    const gf_glsl *fragment = desc->stages[GF_STAGE_FRAGMENT];
    return desc->multisampled && !desc->instrumentation &&
           !desc->stages[GF_STAGE_GEOMETRY] &&
           (desc->target.pixels >= GF_GLSL_SMALL_PIXELS ||
            is_forced(context)) &&
           !gf_glsl_writes_depth(fragment) &&
           !gf_glsl_mentions(fragment, "gl_PrimitiveID") &&
           !gf_glsl_mentions(desc->stages[GF_STAGE_VERTEX], "gl_PerVertex");
}

static double find_threshold(const gf_pass_context *context)
{
    const gf_cost cost = gf_cost_of_unit(context->unit);
    return is_forced(context)
               ? 1
               : fmax(worthwhile_ms / gf_cost_of_fragment_ms(&cost), 1);
}

/* The fragment stage is emitted first, and decides for both. */
void gf_optimise_occlusion(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    if (unit->stage == GF_STAGE_FRAGMENT && can_probe(context))
        context->probe_from = find_threshold(context);
    else if (unit->stage == GF_STAGE_VERTEX && context->probe_from > 0)
        gf_ast_prepend(
            unit, unit->library,
            GF_STATEMENTS(unit, unit->main->token, "invariant gl_Position;"));
}
