/* With several samples, llvmpipe shades what is hidden too. The renderer can
 * find that out first, with a probe: the same vertex stage, and a fragment
 * stage that does nothing. Both must then place each vertex alike. */
#include "glsl/passes/optimise/cost.h"

#include <math.h>

enum { MIN_PIXELS = 640 * 360 };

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
    return desc->multisampled && !desc->instrumentation && fragment &&
           !desc->stages[GF_STAGE_GEOMETRY] &&
           (desc->target.pixels >= MIN_PIXELS || is_forced(context)) &&
           !gf_glsl_mentions(fragment, "gl_FragDepth") &&
           !gf_glsl_mentions(fragment, "gl_FragDepthEXT") &&
           !gf_glsl_mentions(fragment, "gl_PrimitiveID") &&
           !gf_glsl_mentions(desc->stages[GF_STAGE_VERTEX], "gl_PerVertex");
}

static void make_position_invariant(gf_unit *unit)
{
    const gf_token *at = unit->main->token;
    gf_symbol *position =
        gf_symbol_create(unit, GF_SYMBOL_VARIABLE, "gl_Position",
                         gf_type_numeric(GF_TYPE_FLOAT, 4, 1), at);
    position->built_in = position->global = true;
    gf_ast *node = gf_ast_empty(unit, GF_AST_QUALIFY, at);
    node->symbol =
        gf_symbol_create(unit, GF_SYMBOL_MEMBER, "", &gf_type_void, at);
    node->symbol->qualifiers.others = "invariant ";
    gf_ast_add(unit, node, gf_build_variable(unit, at, position));
    gf_ast *block = gf_ast_empty(unit, GF_AST_BLOCK, at);
    gf_ast_add(unit, block, node);
    gf_ast_prepend(unit, unit->library, block);
}

void gf_optimise_occlusion(gf_pass_context *context)
{
    if (!can_probe(context))
        return;
    if (context->unit->stage == GF_STAGE_VERTEX) {
        make_position_invariant(context->unit);
        return;
    }
    const gf_cost cost = gf_cost_of_unit(context->unit);
    context->probe_from =
        is_forced(context)
            ? 1
            : fmax(worthwhile_ms / gf_cost_of_fragment_ms(&cost), 1);
}
