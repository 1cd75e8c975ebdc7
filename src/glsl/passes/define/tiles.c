/* Lets a shader that is drawn into one tile see the whole pass: positions are
 * mapped to the tile after the author's code has made them, and gl_FragCoord is
 * mapped back before it is read. */
#include "base/text.h"
#include "glsl/passes/pass.h"

#include <string.h>

static bool is_built_in(const gf_ast *node, gf_ast_kind kind, const char *name)
{
    return node->kind == kind && node->symbol->built_in &&
           gf_text_equals(node->symbol->name, name);
}

static gf_ast *shift_coordinate(gf_pass_context *context, gf_ast *node)
{
    if (!is_built_in(node, GF_AST_VARIABLE, "gl_FragCoord"))
        return node;
    const char *layout = node->symbol->qualifiers.others;
    return GF_EXPRESSION(context->unit, node->token,
                         layout && strstr(layout, "origin_upper_left")
                             ? "$0 + vec4(gf_tile_origin.xz, 0, 0)"
                             : "$0 + vec4(gf_tile_origin.xy, 0, 0)",
                         node);
}

/* Drivers keep the outputs past a vertex, and some shaders count on that. */
static gf_ast *map_emitted_vertex(gf_pass_context *context, gf_ast *node)
{
    if (!is_built_in(node, GF_AST_CALL, "EmitVertex") &&
        !is_built_in(node, GF_AST_CALL, "EmitStreamVertex"))
        return node;
    gf_unit *unit = context->unit;
    gf_ast *position =
        gf_quote_expression(unit, node->token, "gl_Position", NULL, 0);
    return GF_EXPRESSION(unit, node->token,
                         "$1 = $0, $0 = gf_tile_position($1), $2, $0 = $1",
                         position, gf_pass_temporary(context, position), node);
}

static gf_stage last_vertex_stage(const gf_glsl_emit_desc *desc)
{
    return desc->stages[GF_STAGE_GEOMETRY]          ? GF_STAGE_GEOMETRY
           : desc->stages[GF_STAGE_TESS_EVALUATION] ? GF_STAGE_TESS_EVALUATION
                                                    : GF_STAGE_VERTEX;
}

void gf_define_tiles(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    if (!context->desc->tiled)
        return;
    if (unit->stage == GF_STAGE_FRAGMENT)
        gf_pass_rewrite(context, shift_coordinate);
    else if (unit->stage == GF_STAGE_GEOMETRY)
        gf_pass_rewrite(context, map_emitted_vertex);
    else if (unit->stage == last_vertex_stage(context->desc))
        gf_ast_add(unit, gf_ast_body(unit->main->definition),
                   gf_quote_statements(
                       unit, unit->main->token,
                       "gl_Position = gf_tile_position(gl_Position);", NULL,
                       0));
}
