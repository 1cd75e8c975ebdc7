#include "glsl/passes/define/clip_space.h"

static gf_stage last_vertex_stage(const gf_glsl_emit_desc *desc)
{
    return desc->stages[GF_STAGE_GEOMETRY]          ? GF_STAGE_GEOMETRY
           : desc->stages[GF_STAGE_TESS_EVALUATION] ? GF_STAGE_TESS_EVALUATION
                                                    : GF_STAGE_VERTEX;
}

typedef struct {
    gf_pass_context context; /* first, so that a rewriter can find the rest */
    const char *emission;
} mapper;

static gf_ast *map_emitted_vertex(gf_pass_context *context, gf_ast *node)
{
    if (!gf_ast_calls(node, "EmitVertex EmitStreamVertex"))
        return node;
    gf_unit *unit = context->unit;
    gf_ast *position =
        gf_quote_expression(unit, node->token, "gl_Position", NULL, 0);
    return GF_EXPRESSION(unit, node->token, ((mapper *)context)->emission,
                         position, gf_pass_temporary(context, position), node);
}

void gf_pass_map_positions(gf_pass_context *context, const char *function)
{
    gf_unit *unit = context->unit;
    if (unit->stage == GF_STAGE_GEOMETRY) {
        /* Drivers keep the outputs past a vertex, and shaders count on that. */
        mapper m = {*context,
                    gf_arena_format(unit->arena,
                                    "$1 = $0, $0 = %s($1), $2, $0 = $1",
                                    function)};
        gf_pass_rewrite(&m.context, map_emitted_vertex);
    } else if (unit->stage == last_vertex_stage(context->desc)) {
        const char *text = gf_arena_format(
            unit->arena, "gl_Position = %s(gl_Position);", function);
        gf_ast_add(unit, gf_ast_body(unit->main->definition),
                   gf_quote_statements(unit, unit->main->token, text, NULL, 0));
    }
}

void gf_define_clip_space(gf_pass_context *context)
{
    if (context->unit->vulkan)
        gf_pass_map_positions(context, "gf_vulkan_position");
}
