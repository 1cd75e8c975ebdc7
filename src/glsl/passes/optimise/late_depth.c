/* With several samples, llvmpipe's early depth test skips no shading, and also
 * keeps it from skipping the blocks that a triangle misses. A shader that sets
 * the stencil reference is tested late. No draw that uses the stencil is
 * `multisampled`. */
#include "glsl/passes/pass.h"

void gf_optimise_late_depth(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    if (unit->stage != GF_STAGE_FRAGMENT || !context->desc->multisampled)
        return;
    const gf_token *at = unit->main->token;
    gf_symbol *reference = gf_symbol_create(
        unit, GF_SYMBOL_VARIABLE, "gl_FragStencilRefARB", GF_SCALAR(INT), at);
    reference->built_in = reference->global = true;
    reference->qualifiers.storage = GF_STORAGE_OUT;
    reference->extension = "GL_ARB_shader_stencil_export";
    gf_ast_prepend(unit, gf_ast_body(unit->main->definition),
                   GF_STATEMENTS(unit, at, "$0 = 0;",
                                 gf_build_variable(unit, at, reference)));
}
