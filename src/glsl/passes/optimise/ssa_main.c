/* The main() of a rebuilt shader: its repeats, and how its colours leave. */
#include "glsl/passes/optimise/ssa_emitter.h"

static void emit_output(const gf_ssa_emitter *e, gf_ast *color, gf_ast *root,
                        gf_ast *body)
{
    gf_symbol *output = gf_symbol_create(e->unit, GF_SYMBOL_VARIABLE,
                                         "gf_pixel", color->type, e->at);
    output->global = true;
    output->qualifiers.storage = GF_STORAGE_OUT;
    gf_ast_add(e->unit, root, gf_build_declare(e->unit, output, NULL));
    assign(e, body, gf_build_variable(e->unit, e->at, output), color);
}

static void emit_store(const gf_ssa_emitter *e, gf_ast *color, int pixel,
                       gf_ast *body)
{
    gf_ast *place = GF_EXPRESSION(
        e->unit, e->at,
        e->footprint.axis == GF_SSA_X ? "ivec2($0, $1)" : "ivec2($1, $0)",
        gf_build_literal(e->unit, e->at, GF_TYPE_INT, 4 * e->vector + pixel),
        e->repeat ? again(e, e->repeat) : zero(e));
    gf_ast_add(e->unit, body, gf_driver_store_pixel(e->context, color, place));
}

static void emit_pixels(const gf_ssa_emitter *e, const gf_ssa_graph *graph,
                        gf_ast *root, gf_ast *body)
{
    gf_ssa_emit_part(e, graph->root, true, body);
    if (e->footprint.width * e->footprint.repeats == 1) {
        emit_output(e, gf_ssa_write_color(e, graph, 0), root, body);
        return;
    }
    FOR_VECTORS(one, e, e->vectors)
    {
        for (int pixel = 0; pixel < e->width; pixel++)
            emit_store(one, gf_ssa_write_color(one, graph, pixel), pixel, body);
    }
}

static void emit_repeats(gf_ssa_emitter *e, const gf_ssa_graph *graph,
                         gf_ast *root, gf_ast *block)
{
    gf_ast *body = gf_ast_empty(e->unit, GF_AST_BLOCK, e->at);
    gf_ssa_emit_part(e, graph->root, false, block);
    e->repeat = declare(e, block, zero(e));
    emit_pixels(e, graph, root, body);
    gf_ssa_leave_unless(
        e, body,
        GF_EXPRESSION(e->unit, e->at, "++$0 < $1", again(e, e->repeat),
                      gf_build_literal(e->unit, e->at, GF_TYPE_INT,
                                       e->footprint.repeats)));
    gf_ast_add(e->unit, block,
               GF_STATEMENTS(e->unit, e->at, "for (;;) $0;", body));
}

void gf_ssa_emit(const gf_ssa_graph *graph, gf_ssa_footprint footprint,
                 gf_pass_context *context)
{
    gf_unit *unit = graph->unit;
    gf_ssa_emitter e = {unit,
                        unit->main->token,
                        footprint.width < 4 ? footprint.width : 4,
                        (footprint.width + 3) / 4,
                        .footprint = footprint,
                        .context = context,
                        .precise = graph->precise};
    gf_ast *root = gf_ast_empty(unit, GF_AST_BLOCK, e.at);
    gf_ast *body = gf_ast_empty(unit, GF_AST_BLOCK, e.at);
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_ast *node = unit->root->child[i];
        const gf_storage storage = node->symbol->qualifiers.storage;
        if (node->kind == GF_AST_RECORD ||
            (node->kind == GF_AST_DECLARE && storage &&
             storage != GF_STORAGE_OUT))
            gf_ast_add(unit, root, node);
    }
    for (size_t i = 0; i < GF_COUNT(e.never); i++)
        e.never[i] =
            declare(&e, body,
                    GF_EXPRESSION(unit, e.at, "gf_no_bits == $0",
                                  gf_build_literal(unit, e.at, GF_TYPE_INT,
                                                   (double)i + 1)));
    if (footprint.repeats > 1)
        emit_repeats(&e, graph, root, body);
    else
        emit_pixels(&e, graph, root, body);
    gf_ast *main = unit->main->definition;
    main->child[main->count - 1] = body;
    gf_ast_add(unit, root, main);
    unit->root = root;
    /* The first in which mix() selects integers and booleans. */
    unit->target_version = 450;
}
