#include "gl/draw.h"

#include "gl/context.h"
#include "gl/memory.h"

#include <stdlib.h>
#include <string.h>

static bool same_color(const float a[4], const float b[4])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

static bool has_one_color(const gf_geometry *geometry)
{
    for (size_t i = 1; i < geometry->vertex_count; i++) {
        if (!same_color(geometry->vertices[i].color, geometry->vertices->color))
            return false;
    }
    return true;
}

static void fill_buffer(gf_gl *gl, GLenum target, GLuint *buffer,
                        const void *bytes, size_t size)
{
    const GLenum usage = *buffer ? GL_STREAM_DRAW : GL_STATIC_DRAW;
    if (!*buffer)
        gl->GenBuffers(1, buffer);
    gl->BindBuffer(target, *buffer);
    gl->BufferData(target, (GLsizeiptr)size, bytes, usage);
}

bool gf_gl_mesh_update(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                       gf_span origin, gf_diags *diags)
{
    if (mesh->vertices && mesh->revision == geometry->revision)
        return true;
    const size_t vertex_bytes = geometry->vertex_count * sizeof(gf_vertex);
    const size_t index_bytes = geometry->index_count * sizeof(uint32_t);
    if (!gf_gl_require_memory(gl, vertex_bytes + index_bytes, "this geometry",
                              origin, diags))
        return false;
    fill_buffer(gl, GL_ARRAY_BUFFER, &mesh->vertices, geometry->vertices,
                vertex_bytes);
    fill_buffer(gl, GL_ELEMENT_ARRAY_BUFFER, &mesh->indices, geometry->indices,
                index_bytes);
    mesh->revision = geometry->revision;
    mesh->tinted = false;
    mesh->one_color = has_one_color(geometry);
    if (gf_gl_check(gl, "storing this geometry", origin, diags))
        return true;
    gf_gl_mesh_clear(gl, mesh);
    return false;
}

void gf_gl_mesh_clear(gf_gl *gl, gf_gl_mesh *mesh)
{
    const GLuint buffers[] = {mesh->vertices, mesh->indices,
                              mesh->tinted_colors};
    gl->DeleteBuffers(GF_COUNT(buffers), buffers);
    *mesh = (gf_gl_mesh){0};
}

static void enable(gf_gl *gl, GLenum feature, bool on)
{
    (on ? gl->Enable : gl->Disable)(feature);
}

static void set_blend(gf_gl *gl, gf_blend blend)
{
    /* Source and destination factors for colour, then for alpha. */
    static const GLenum factors[][4] = {
        [GF_BLEND_NONE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        [GF_BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                            GL_ONE_MINUS_SRC_ALPHA},
        [GF_BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                    GL_ONE_MINUS_SRC_ALPHA},
        [GF_BLEND_ADD] = {GL_SRC_ALPHA, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [GF_BLEND_SUM] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [GF_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_ZERO, GL_ONE},
        [GF_BLEND_MAX] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
    };
    const GLenum *f = factors[blend];
    enable(gl, GL_BLEND, blend != GF_BLEND_NONE);
    gl->BlendEquation(blend == GF_BLEND_MAX ? GL_MAX : GL_FUNC_ADD);
    gl->BlendFuncSeparate(f[0], f[1], f[2], f[3]);
}

void gf_gl_set_raster(gf_gl *gl, const gf_gl_raster *raster)
{
    static const GLenum depth_tests[] = {[GF_DEPTH_LESS] = GL_LESS,
                                         [GF_DEPTH_LESS_EQUAL] = GL_LEQUAL,
                                         [GF_DEPTH_GREATER] = GL_GREATER,
                                         [GF_DEPTH_OFF] = GL_ALWAYS};
    set_blend(gl, raster->blend);
    /* With the test disabled, OpenGL writes no depth either. */
    const bool depth =
        raster->depth_test != GF_DEPTH_OFF || raster->depth_write;
    enable(gl, GL_DEPTH_TEST, depth);
    /* llvmpipe compiles a shader twice if it replaces whole tiles. An alpha
     * test that always passes stops that, and costs up to 3% in drawing. */
    enable(gl, GL_ALPHA_TEST,
           gl->info.software && raster->small && !depth &&
               raster->blend == GF_BLEND_NONE);
    gl->DepthFunc(depth_tests[raster->depth_test]);
    gl->DepthMask(raster->depth_write);
    enable(gl, GL_CULL_FACE, raster->cull != GF_CULL_NONE);
    gl->CullFace(raster->cull == GF_CULL_FRONT ? GL_FRONT : GL_BACK);
    enable(gl, GL_PROGRAM_POINT_SIZE, raster->sized_points);
    for (GLuint i = 0; i < GF_MAX_TARGETS; i++) {
        const GLboolean on = raster->written_targets >> i & 1;
        gl->ColorMaski(i, on, on, on, on);
    }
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
    gl->UseProgram(0);
    gf_gl_set_legacy_matrices(gl, identity, identity);
    gf_gl_set_raster(
        gl, &(gf_gl_raster){.blend = GF_BLEND_MULTIPLY,
                            .depth_test = GF_DEPTH_OFF,
                            .written_targets = (1U << GF_MAX_TARGETS) - 1});
    gl->BlendFuncSeparate(GL_ZERO, GL_DST_ALPHA, GL_ZERO, GL_ONE);
    gl->Rectf(-1, -1, 1, 1);
}

/* Where one attribute comes from: a buffer, or else `constant`. */
typedef struct {
    GLuint buffer;
    GLint size;
    GLsizei stride_bytes;
    size_t offset_bytes;
    float constant[4];
} attribute_source;

static void multiply(const float a[4], const float b[4], float product[4])
{
    for (int i = 0; i < 4; i++)
        product[i] = a[i] * b[i];
}

/* Colours have a buffer of their own even with no tint. To llvmpipe that is the
 * layout of a constant, so it compiles the vertex shader once for both. */
static void apply_tint(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                       const float tint[4], bool constant,
                       attribute_source *colors)
{
    if (constant) {
        colors->buffer = 0;
        multiply(geometry->vertices->color, tint, colors->constant);
        return;
    }
    if (!mesh->tinted || !same_color(tint, mesh->tint)) {
        const size_t bytes = geometry->vertex_count * sizeof mesh->tint;
        float *tinted = gf_memory_require(malloc(bytes));
        for (size_t i = 0; i < geometry->vertex_count; i++)
            multiply(geometry->vertices[i].color, tint, &tinted[4 * i]);
        fill_buffer(gl, GL_ARRAY_BUFFER, &mesh->tinted_colors, tinted, bytes);
        free(tinted);
        memcpy(mesh->tint, tint, sizeof mesh->tint);
        mesh->tinted = true;
    }
    *colors = (attribute_source){.buffer = mesh->tinted_colors, .size = 4};
}

/* OpenGL takes an offset into the bound buffer in the place of a pointer. */
static const void *bind_source(gf_gl *gl, const attribute_source *source)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, source->buffer);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const void *)source->offset_bytes;
}

static void enable_input(gf_gl *gl, GLuint location,
                         const attribute_source *source)
{
    if (!source->buffer) {
        gl->VertexAttrib4fv(location, source->constant);
        return;
    }
    gl->VertexAttribPointer(location, source->size, GL_FLOAT, GL_FALSE,
                            source->stride_bytes, bind_source(gl, source));
    gl->EnableVertexAttribArray(location);
}

static const GLenum legacy_arrays[] = {
    [GF_ATTRIBUTE_POSITION] = GL_VERTEX_ARRAY,
    [GF_ATTRIBUTE_UV] = GL_TEXTURE_COORD_ARRAY,
    [GF_ATTRIBUTE_NORMAL] = GL_NORMAL_ARRAY,
    [GF_ATTRIBUTE_COLOR] = GL_COLOR_ARRAY,
};

static void enable_legacy_input(gf_gl *gl, gf_attribute attribute,
                                const attribute_source *source)
{
    if (!source->buffer) {
        gl->Color4fv(source->constant);
        return;
    }
    const void *offset = bind_source(gl, source);
    const GLsizei stride = source->stride_bytes;
    if (attribute == GF_ATTRIBUTE_POSITION)
        gl->VertexPointer(source->size, GL_FLOAT, stride, offset);
    else if (attribute == GF_ATTRIBUTE_UV)
        gl->TexCoordPointer(source->size, GL_FLOAT, stride, offset);
    else if (attribute == GF_ATTRIBUTE_NORMAL)
        gl->NormalPointer(GL_FLOAT, stride, offset);
    else
        gl->ColorPointer(source->size, GL_FLOAT, stride, offset);
    gl->EnableClientState(legacy_arrays[attribute]);
}

/* NVIDIA's legacy arrays share their slots with the generic ones, so only what
 * the program reads is enabled, and only for one draw. */
static void enable_inputs(gf_gl *gl, const gf_gl_layout *layout,
                          const attribute_source *sources)
{
    bool has_first = false;
    for (size_t i = 0; i < layout->input_count; i++) {
        enable_input(gl, (GLuint)layout->inputs[i].location,
                     &sources[layout->inputs[i].attribute]);
        has_first |= layout->inputs[i].location == 0;
    }
    for (gf_attribute a = 0; a < GF_COUNT(legacy_arrays); a++) {
        /* This profile draws nothing without gl_Vertex or location 0. */
        if (layout->legacy[a] || (a == GF_ATTRIBUTE_POSITION && !has_first))
            enable_legacy_input(gl, a, &sources[a]);
    }
}

static void disable_inputs(gf_gl *gl, const gf_gl_layout *layout)
{
    for (size_t i = 0; i < layout->input_count; i++)
        gl->DisableVertexAttribArray((GLuint)layout->inputs[i].location);
    for (size_t i = 0; i < GF_COUNT(legacy_arrays); i++)
        gl->DisableClientState(legacy_arrays[i]);
}

/* `at_first` tells whether it reads them at location 0, which cannot take a
 * constant in this profile: setting it there emits a vertex. */
static bool reads_color(const gf_gl_layout *layout, bool *at_first)
{
    bool reads = layout->legacy[GF_ATTRIBUTE_COLOR];
    *at_first = false;
    for (size_t i = 0; i < layout->input_count; i++) {
        if (layout->inputs[i].attribute != GF_ATTRIBUTE_COLOR)
            continue;
        reads = true;
        *at_first |= layout->inputs[i].location == 0;
    }
    return reads;
}

void gf_gl_draw(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                const gf_gl_layout *layout, const float tint[4])
{
    static const GLenum primitives[] = {[GF_PRIMITIVE_TRIANGLES] = GL_TRIANGLES,
                                        [GF_PRIMITIVE_LINES] = GL_LINES,
                                        [GF_PRIMITIVE_POINTS] = GL_POINTS};
#define MEMBER(name)                                                           \
    {.buffer = mesh->vertices,                                                 \
     .size = GF_COUNT(geometry->vertices->name),                               \
     .stride_bytes = sizeof(gf_vertex),                                        \
     .offset_bytes = offsetof(gf_vertex, name)}
    attribute_source sources[GF_ATTRIBUTE_COUNT] = {
        MEMBER(position), MEMBER(uv),      MEMBER(normal),
        MEMBER(color),    MEMBER(tangent), MEMBER(data)};
#undef MEMBER
    bool at_first;
    if (reads_color(layout, &at_first))
        apply_tint(gl, mesh, geometry, tint, mesh->one_color && !at_first,
                   &sources[GF_ATTRIBUTE_COLOR]);

    enable_inputs(gl, layout, sources);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    gl->DrawElements(primitives[geometry->primitive],
                     (GLsizei)geometry->index_count, GL_UNSIGNED_INT, NULL);
    disable_inputs(gl, layout);
}
