/* Lets a shader that is drawn into one tile see the whole pass: positions are
 * mapped to the tile, and gl_FragCoord is mapped back before it is read. */
#include "base/text.h"
#include "glsl/ast/layout.h"
#include "glsl/passes/define/clip_space.h"

static gf_ast *shift_coordinate(gf_pass_context *context, gf_ast *node)
{
    if (node->kind != GF_AST_VARIABLE || !node->symbol->built_in ||
        !gf_text_equals(node->symbol->name, "gl_FragCoord"))
        return node;
    return GF_EXPRESSION(
        context->unit, node->token,
        gf_layout_find(&node->symbol->qualifiers.layout, "origin_upper_left")
            ? "$0 + vec4(gf_tile_origin.xz, 0, 0)"
            : "$0 + vec4(gf_tile_origin.xy, 0, 0)",
        node);
}

void gf_define_tiles(gf_pass_context *context)
{
    if (!context->desc->tiled)
        return;
    if (context->unit->stage == GF_STAGE_FRAGMENT)
        gf_pass_rewrite(context, shift_coordinate);
    else
        gf_pass_map_positions(context, "gf_tile_position");
}
