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
