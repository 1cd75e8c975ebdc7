#include "gl/draw.h"

#include "gl/context.h"
#include "gl/memory.h"

#include <cglm/vec2.h>
#include <cglm/vec3.h>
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
    mesh->tinted = mesh->has_extras = false;
    mesh->one_color = has_one_color(geometry);
    if (gf_gl_check(gl, "storing this geometry", origin, diags))
        return true;
    gf_gl_mesh_clear(gl, mesh);
    return false;
}

void gf_gl_mesh_clear(gf_gl *gl, gf_gl_mesh *mesh)
{
    const GLuint buffers[] = {mesh->vertices, mesh->indices,
                              mesh->tinted_colors, mesh->extras};
    gl->DeleteBuffers(GF_COUNT(buffers), buffers);
    *mesh = (gf_gl_mesh){0};
}

/* Where one attribute comes from: a stream, or else `constant`. */
typedef struct {
    gf_gl_stream stream;
    float constant[4];
} attribute_source;

/* The attributes that few shaders read. */
typedef struct {
    float bitangent[3];
    gf_vertex_extra extra;
    int32_t whole_joints[4];
} extra_vertex;

static void store_extras(gf_gl *gl, gf_gl_mesh *mesh,
                         const gf_geometry *geometry)
{
    const size_t bytes = geometry->vertex_count * sizeof(extra_vertex);
    extra_vertex *all = gf_memory_require(malloc(bytes));
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        gf_vertex vertex = geometry->vertices[i];
        extra_vertex *to = &all[i];
        glm_vec3_cross(vertex.normal, vertex.tangent, to->bitangent);
        glm_vec3_scale(to->bitangent, vertex.tangent[3], to->bitangent);
        to->extra = geometry->extras ? geometry->extras[i] : GF_PLAIN_EXTRA;
        if (!geometry->has_uv1)
            glm_vec2_copy(vertex.uv, to->extra.uv1);
        for (int j = 0; j < 4; j++)
            to->whole_joints[j] = (int32_t)to->extra.joints[j];
    }
    fill_buffer(gl, GL_ARRAY_BUFFER, &mesh->extras, all, bytes);
    free(all);
    mesh->has_extras = true;
}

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
        colors->stream.buffer = 0;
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
    colors->stream = (gf_gl_stream){mesh->tinted_colors, .size = 4};
}

/* OpenGL takes an offset into the bound buffer in the place of a pointer. */
static const void *as_pointer(size_t offset_bytes)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const void *)offset_bytes;
}

static const void *bind_stream(gf_gl *gl, const gf_gl_stream *stream)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    return as_pointer(stream->offset_bytes);
}

static void enable_stream(gf_gl *gl, const gf_gl_input *input,
                          const gf_gl_stream *stream)
{
    const GLuint location = (GLuint)input->location;
    const void *offset = bind_stream(gl, stream);
    if (input->base == GF_GLSL_FLOAT)
        gl->VertexAttribPointer(location, stream->size, GL_FLOAT, GL_FALSE,
                                stream->stride_bytes, offset);
    else
        gl->VertexAttribIPointer(location, stream->size,
                                 input->base == GF_GLSL_INT ? GL_INT
                                                            : GL_UNSIGNED_INT,
                                 stream->stride_bytes, offset);
    gl->VertexAttribDivisor(location, (GLuint)stream->divisor);
    gl->EnableVertexAttribArray(location);
}

static void enable_input(gf_gl *gl, const gf_gl_input *input,
                         const attribute_source *source)
{
    gf_gl_stream stream = input->stream.buffer ? input->stream : source->stream;
    if (!input->stream.buffer && input->base != GF_GLSL_FLOAT)
        stream.offset_bytes = offsetof(extra_vertex, whole_joints);
    if (stream.buffer)
        enable_stream(gl, input, &stream);
    else
        gl->VertexAttrib4fv((GLuint)input->location, source->constant);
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
    const gf_gl_stream *stream = &source->stream;
    if (!stream->buffer) {
        gl->Color4fv(source->constant);
        return;
    }
    const void *offset = bind_stream(gl, stream);
    const GLsizei stride = stream->stride_bytes;
    if (attribute == GF_ATTRIBUTE_POSITION)
        gl->VertexPointer(stream->size, GL_FLOAT, stride, offset);
    else if (attribute == GF_ATTRIBUTE_UV)
        gl->TexCoordPointer(stream->size, GL_FLOAT, stride, offset);
    else if (attribute == GF_ATTRIBUTE_NORMAL)
        gl->NormalPointer(GL_FLOAT, stride, offset);
    else
        gl->ColorPointer(stream->size, GL_FLOAT, stride, offset);
    gl->EnableClientState(legacy_arrays[attribute]);
}

/* NVIDIA's legacy arrays share their slots with the generic ones, so only what
 * the program reads is enabled, and only for one draw. */
static void enable_inputs(gf_gl *gl, const gf_gl_layout *layout,
                          const attribute_source *sources)
{
    bool has_first = false;
    for (size_t i = 0; i < layout->input_count; i++) {
        enable_input(gl, &layout->inputs[i],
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
    for (size_t i = 0; i < layout->input_count; i++) {
        gl->VertexAttribDivisor((GLuint)layout->inputs[i].location, 0);
        gl->DisableVertexAttribArray((GLuint)layout->inputs[i].location);
    }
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
        if (layout->inputs[i].stream.buffer ||
            layout->inputs[i].attribute != GF_ATTRIBUTE_COLOR)
            continue;
        reads = true;
        *at_first |= layout->inputs[i].location == 0;
    }
    return reads;
}

static bool reads_extras(const gf_gl_layout *layout)
{
    for (size_t i = 0; i < layout->input_count; i++) {
        if (layout->inputs[i].attribute > GF_ATTRIBUTE_DATA)
            return true;
    }
    return false;
}

static const GLenum topologies[GF_TOPOLOGY_COUNT] = {
    GL_TRIANGLES,
    GL_LINES,
    GL_POINTS,
    GL_TRIANGLE_STRIP,
    GL_TRIANGLE_FAN,
    GL_LINE_STRIP,
    GL_LINE_LOOP,
    GL_LINES_ADJACENCY,
    GL_LINE_STRIP_ADJACENCY,
    GL_TRIANGLES_ADJACENCY,
    GL_TRIANGLE_STRIP_ADJACENCY};

void gf_gl_draw(gf_gl *gl, gf_gl_mesh *mesh, const gf_geometry *geometry,
                gf_gl_range indices, const gf_gl_layout *layout,
                const float tint[4], int instances)
{
    if (!mesh->has_extras && reads_extras(layout))
        store_extras(gl, mesh, geometry);
#define MEMBER(buffer, type, name)                                             \
    {                                                                          \
        .stream = {                                                            \
            mesh->buffer,                                                      \
            GF_COUNT(((type *)NULL)->name),                                    \
            sizeof(type),                                                      \
            .offset_bytes = offsetof(type, name)                               \
        }                                                                      \
    }
    attribute_source sources[GF_ATTRIBUTE_COUNT] = {
        MEMBER(vertices, gf_vertex, position),
        MEMBER(vertices, gf_vertex, uv),
        MEMBER(vertices, gf_vertex, normal),
        MEMBER(vertices, gf_vertex, color),
        MEMBER(vertices, gf_vertex, tangent),
        MEMBER(vertices, gf_vertex, data),
        MEMBER(extras, extra_vertex, bitangent),
        MEMBER(extras, extra_vertex, extra.uv1),
        MEMBER(extras, extra_vertex, extra.joints),
        MEMBER(extras, extra_vertex, extra.weights)};
#undef MEMBER
    bool at_first;
    if (reads_color(layout, &at_first))
        apply_tint(gl, mesh, geometry, tint, mesh->one_color && !at_first,
                   &sources[GF_ATTRIBUTE_COLOR]);

    enable_inputs(gl, layout, sources);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    gl->DrawElementsInstanced(topologies[geometry->primitive],
                              (GLsizei)indices.count, GL_UNSIGNED_INT,
                              as_pointer(indices.first * sizeof(uint32_t)),
                              instances);
    disable_inputs(gl, layout);
}

void gf_gl_draw_vertices(gf_gl *gl, const gf_gl_layout *layout,
                         gf_topology topology, int vertices, int instances)
{
    for (size_t i = 0; i < layout->input_count; i++)
        enable_stream(gl, &layout->inputs[i], &layout->inputs[i].stream);
    gl->DrawArraysInstanced(topologies[topology], 0, vertices, instances);
    disable_inputs(gl, layout);
}

void gf_gl_stream_write(gf_gl *gl, unsigned buffer, size_t offset_bytes,
                        const void *bytes, size_t size_bytes)
{
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset_bytes,
                      (GLsizeiptr)size_bytes, bytes);
}
