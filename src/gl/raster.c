#include "gl/raster.h"

#include "gl/context.h"

enum { CLIP_DISTANCES = 8 /* that every driver has */ };

static void enable(gf_gl *gl, GLenum feature, bool on)
{
    (on ? gl->Enable : gl->Disable)(feature);
}

static void set_blend(gf_gl *gl, const gf_gl_raster *raster)
{
    static const GLenum factors[] = {GL_ZERO,
                                     GL_ONE,
                                     GL_SRC_COLOR,
                                     GL_ONE_MINUS_SRC_COLOR,
                                     GL_SRC_ALPHA,
                                     GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_COLOR,
                                     GL_ONE_MINUS_DST_COLOR,
                                     GL_DST_ALPHA,
                                     GL_ONE_MINUS_DST_ALPHA,
                                     GL_CONSTANT_COLOR,
                                     GL_ONE_MINUS_CONSTANT_COLOR,
                                     GL_CONSTANT_ALPHA,
                                     GL_ONE_MINUS_CONSTANT_ALPHA,
                                     GL_SRC_ALPHA_SATURATE};
    static const GLenum equations[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT,
                                       GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                       GL_MAX};
    const gf_blend_function f = raster->blend == GF_BLEND_CUSTOM
                                    ? raster->draw->blend_function
                                    : gf_blend_preset(raster->blend);
    enable(gl, GL_BLEND, raster->blend != GF_BLEND_NONE);
    gl->BlendEquationSeparate(equations[f.color.equation],
                              equations[f.alpha.equation]);
    gl->BlendFuncSeparate(factors[f.color.source], factors[f.color.destination],
                          factors[f.alpha.source],
                          factors[f.alpha.destination]);
    gl->BlendColor((float)f.constant[0], (float)f.constant[1],
                   (float)f.constant[2], (float)f.constant[3]);
}

static void set_depth(gf_gl *gl, const gf_gl_raster *raster)
{
    const gf_draw *draw = raster->draw;
    static const GLenum tests[] = {GL_LESS,   GL_LEQUAL, GL_GREATER,
                                   GL_GEQUAL, GL_EQUAL,  GL_NOTEQUAL,
                                   GL_ALWAYS, GL_ALWAYS};
    /* With the test disabled, OpenGL writes no depth either. */
    enable(gl, GL_DEPTH_TEST, gf_draw_uses_depth(draw));
    gl->DepthFunc(tests[draw->depth_test]);
    gl->DepthMask(raster->depth_write);
    const double *offset = draw->polygon_offset;
    enable(gl, GL_POLYGON_OFFSET_FILL, offset[0] != 0 || offset[1] != 0);
    gl->PolygonOffset((float)offset[0], (float)offset[1]);
}

static void set_stencil(gf_gl *gl, const gf_draw *draw)
{
    static const GLenum tests[] = {GL_ALWAYS, GL_NEVER,   GL_LESS,
                                   GL_LEQUAL, GL_GREATER, GL_GEQUAL,
                                   GL_EQUAL,  GL_NOTEQUAL};
    static const GLenum ops[] = {GL_KEEP,      GL_ZERO,  GL_REPLACE,
                                 GL_INCR,      GL_DECR,  GL_INCR_WRAP,
                                 GL_DECR_WRAP, GL_INVERT};
    const gf_stencil *stencil = &draw->stencil;
    enable(gl, GL_STENCIL_TEST, gf_draw_uses_stencil(draw));
    if (!gf_draw_uses_stencil(draw))
        return;
    gl->StencilFunc(tests[stencil->test], stencil->reference,
                    (GLuint)stencil->read_mask);
    gl->StencilOp(ops[stencil->fail], ops[stencil->depth_fail],
                  ops[stencil->pass]);
    gl->StencilMask((GLuint)stencil->write_mask);
}

/* Equal keys stand for equal states. Zero is for one too rich to have a key. */
static uint32_t key_of(const gf_gl_raster *raster)
{
    const gf_draw *draw = raster->draw;
    if (raster->blend == GF_BLEND_CUSTOM || gf_draw_uses_stencil(draw) ||
        draw->polygon_offset[0] != 0 || draw->polygon_offset[1] != 0 ||
        draw->masked_channels || raster->clip_distances)
        return 0;
    const unsigned digits[] = {raster->blend, draw->depth_test, raster->cull,
                               4U * draw->depth_write +
                                   2U * raster->depth_write + raster->small,
                               raster->sized_points};
    uint32_t key = 1U << GF_MAX_TARGETS | raster->written_targets;
    for (size_t i = 0; i < GF_COUNT(digits); i++)
        key = key << 4 | digits[i];
    return key;
}

void gf_gl_set_raster(gf_gl *gl, const gf_gl_raster *raster)
{
    const gf_draw *draw = raster->draw;
    const uint32_t key = key_of(raster);
    if (key && key == gl->raster_key)
        return;
    gl->raster_key = key;
    set_blend(gl, raster);
    set_depth(gl, raster);
    set_stencil(gl, draw);
    /* llvmpipe compiles a shader twice if it replaces whole tiles. An alpha
     * test that always passes stops that, and costs up to 3% in drawing. */
    enable(gl, GL_ALPHA_TEST,
           gl->info.software && raster->small && !gf_draw_uses_depth(draw) &&
               raster->blend == GF_BLEND_NONE);
    enable(gl, GL_CULL_FACE, raster->cull != GF_CULL_NONE);
    gl->CullFace(raster->cull == GF_CULL_FRONT ? GL_FRONT : GL_BACK);
    enable(gl, GL_PROGRAM_POINT_SIZE, raster->sized_points);
    for (GLenum i = 0; i < CLIP_DISTANCES; i++)
        enable(gl, GL_CLIP_DISTANCE0 + i, raster->clip_distances >> i & 1);
    for (GLuint i = 0; i < GF_MAX_TARGETS; i++) {
        const unsigned on =
            raster->written_targets >> i & 1 ? ~draw->masked_channels : 0;
        gl->ColorMaski(i, on & 1, on >> 1 & 1, on >> 2 & 1, on >> 3 & 1);
    }
}

void gf_gl_set_band(gf_gl *gl, const gf_gl_range *rows)
{
    enable(gl, GL_SCISSOR_TEST, rows != NULL);
    if (rows)
        gl->Scissor(0, (GLint)rows->first, INT16_MAX, (GLsizei)rows->count);
}

void gf_gl_set_legacy_matrices(gf_gl *gl, const float model_view[16],
                               const float projection[16])
{
    gl->MatrixMode(GL_PROJECTION);
    gl->LoadMatrixf(projection);
    gl->MatrixMode(GL_MODELVIEW);
    gl->LoadMatrixf(model_view);
}

void gf_gl_multiply_by_alpha(gf_gl *gl)
{
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    static const gf_draw draw = {
        .blend_function = {.color = {GF_BLEND_FACTOR_ZERO,
                                     .destination = GF_BLEND_FACTOR_DST_ALPHA},
                           .alpha = {GF_BLEND_FACTOR_ZERO,
                                     .destination = GF_BLEND_FACTOR_ONE}},
        .depth_test = GF_DEPTH_OFF};
    gl->UseProgram(0);
    gf_gl_set_legacy_matrices(gl, identity, identity);
    gf_gl_set_raster(
        gl, &(gf_gl_raster){&draw, GF_BLEND_CUSTOM,
                            .written_targets = (1U << GF_MAX_TARGETS) - 1});
    gl->Rectf(-1, -1, 1, 1);
}
