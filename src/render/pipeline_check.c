#include "render/pipeline_check.h"

#include "base/text.h"

static bool is_hidden(const gf_draw *draw)
{
    return !draw->visible.formula && draw->visible.constant == 0;
}

static bool stencil_passes(const gf_stencil *stencil, int stored)
{
    const int a = stencil->reference & stencil->read_mask;
    const int b = stored & stencil->read_mask;
    const bool outcomes[] = {true,   false,  a<b, a <= b, a> b,
                             a >= b, a == b, a != b};
    return outcomes[stencil->test];
}

static bool changes(const gf_stencil *stencil, gf_stencil_op op)
{
    return stencil->write_mask && op != GF_STENCIL_KEEP;
}

/* `cleared` says that nothing has written to the buffer before the draw. */
static bool check_stencil(const gf_pass *pass, const gf_draw *draw,
                          bool cleared, gf_diags *diags)
{
    const gf_stencil *stencil = &draw->stencil;
    const bool never = stencil->test == GF_STENCIL_NEVER;
    if (changes(stencil, stencil->fail) ||
        (!never && (!cleared || stencil_passes(stencil, pass->clear_stencil))))
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, gf_label_span(&stencil->label, "test"),
             "this can never draw: its stencil test fails everywhere");
    if (!never)
        gf_hint(diags,
                "the stencil starts at %d, and no earlier draw of the pass "
                "writes to it; one that did would have `stencil: { reference: "
                "1, pass: replace }`",
                pass->clear_stencil);
    return false;
}

/* A mesh is not drawn for what lies exactly on the near or the far plane. */
static bool fails_on_clear(const gf_draw_call *call)
{
    const bool greater = call->pass->clear_depth == 1;
    const gf_depth_test test = call->draw->depth_test;
    if (!greater && call->pass->clear_depth != 0)
        return false;
    return test == (greater ? GF_DEPTH_GREATER : GF_DEPTH_LESS) ||
           (test == (greater ? GF_DEPTH_GREATER_EQUAL : GF_DEPTH_LESS_EQUAL) &&
            call->draw->kind == GF_DRAW_MESH &&
            !gf_glsl_writes_depth(call->shaders.fragment));
}

/* For a draw whose depth test fails everywhere. */
static bool check_depth(const gf_draw *draw, gf_diags *diags)
{
    const bool greater = draw->depth_test == GF_DEPTH_GREATER ||
                         draw->depth_test == GF_DEPTH_GREATER_EQUAL;
    if (changes(&draw->stencil, draw->stencil.depth_fail) ||
        changes(&draw->stencil, draw->stencil.fail))
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE,
             gf_label_span(&draw->label, "depth_test"),
             "this can never draw: the pass's depth starts at %d, and no depth "
             "is %s than that",
             greater, greater ? "greater" : "less");
    gf_hint(diags, greater
                       ? "for reversed depth, give the pass `clear_depth: 0`"
                       : "for reversed depth, give the draw `depth_test: "
                         "greater`");
    return false;
}

static bool check_writes(const gf_draw_call *call, gf_diags *diags)
{
    const gf_draw *draw = call->draw;
    if (draw->depth_write || gf_stencil_writes(&draw->stencil) || call->stores)
        return true;
    if (draw->masked_channels == GF_ALL_CHANNELS)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&draw->label, "color_mask"),
                       "this can never draw: it writes no colour, depth or "
                       "stencil");
    if (call->outputs.written_targets ||
        gf_glsl_mentions(call->shaders.fragment, "discard"))
        return true;
    gf_error(diags, GF_DIAG_SHADER, gf_linkage_fragment_span(draw),
             "this shader writes to none of the pass's targets");
    gf_hint(diags, "write gl_FragColor, or an `out vec4` at location 0");
    return false;
}

bool gf_pipeline_check_effect(const gf_draw_call *calls, size_t index,
                              gf_diags *diags)
{
    const gf_draw_call *call = &calls[index];
    const gf_pass *pass = call->pass;
    const gf_draw *draw = call->draw;
    if (!check_writes(call, diags))
        return false;
    /* A hidden draw counts as a writer, since a parameter may hide it. */
    bool depth_cleared = !pass->depth_from.name && fails_on_clear(call);
    bool stencil_cleared = !pass->depth_from.name && gf_draw_uses_stencil(draw);
    for (size_t i = 0; i < index && (depth_cleared || stencil_cleared); i++) {
        depth_cleared &= !calls[i].draw->depth_write;
        stencil_cleared &= !gf_stencil_writes(&calls[i].draw->stencil);
    }
    return is_hidden(draw) || call->stores ||
           (check_stencil(pass, draw, stencil_cleared, diags) &&
            (!depth_cleared || check_depth(draw, diags)));
}

/* Its viewports would all be drawn over each other. */
static bool check_viewports(const gf_draw_call *call, gf_diags *diags)
{
    const gf_glsl *placing = gf_stages_placing(call->shaders);
    if (!gf_glsl_mentions(placing, "gl_ViewportIndex"))
        return true;
    gf_error(diags, call->draw->lenient ? GF_DIAG_WARNING : GF_DIAG_SHADER,
             gf_glsl_find(placing, "gl_ViewportIndex"),
             "this shader picks a viewport, and a pass has only one");
    return call->draw->lenient;
}

bool gf_pipeline_check_layers(const gf_draw_call *call, gf_diags *diags)
{
    const gf_pass *pass = call->pass;
    if (!check_viewports(call, diags))
        return false;
    if (!call->layered || (pass->cube && pass->samples <= 1))
        return true;
    /* Its layers would all land in the one image. */
    const bool waived = call->draw->lenient && !pass->cube;
    gf_error(diags, waived ? GF_DIAG_WARNING : GF_DIAG_SHADER,
             gf_glsl_find(gf_stages_placing(call->shaders), "gl_Layer"),
             "this shader picks a layer, and the pass '%s' %s",
             pass->label.name,
             pass->cube ? "has several samples" : "has only one");
    gf_hint(diags, "gl_Layer picks a face of a pass that has `cube: true` and "
                   "no `samples`");
    return waived;
}

bool gf_pipeline_check_topology(const gf_draw_call *call, gf_topology topology,
                                gf_diags *diags)
{
    const gf_glsl *geometry = call->shaders.geometry;
    if (!geometry || !geometry->input_primitive ||
        gf_text_equals(geometry->input_primitive,
                       gf_topologies[topology].geometry_input))
        return true;
    gf_error(diags, GF_DIAG_SHADER,
             gf_glsl_find(geometry, geometry->input_primitive),
             "this geometry shader takes %s, and the draw has %s",
             geometry->input_primitive, gf_topology_names[topology]);
    gf_hint(diags, "%s`primitive: %s`",
            call->draw->kind == GF_DRAW_VERTICES
                ? "give the draw "
                : "draw a mesh of those, or `vertices` with ",
            geometry->input_primitive);
    return false;
}
