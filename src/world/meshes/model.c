#include "world/meshes/model.h"

#include <stdlib.h>

static size_t find_part(const gf_model *model, gf_primitive primitive,
                        const gf_base_texture *texture)
{
    size_t i = 0;
    while (i < model->count && (model->parts[i].primitive != primitive ||
                                model->parts[i].texture != texture))
        i++;
    return i;
}

gf_geometry *gf_model_part(gf_model *model, gf_primitive primitive,
                           const gf_base_texture *texture)
{
    size_t index = find_part(model, primitive, texture);
    if (index < model->count)
        return &model->parts[index];
    model->parts = gf_memory_require(
        realloc(model->parts, (model->count + 1) * sizeof *model->parts));
    model->parts[model->count] =
        (gf_geometry){.primitive = primitive, .texture = texture};
    return &model->parts[model->count++];
}

bool gf_model_reserve(gf_model *model, const gf_model *source, double copies,
                      gf_span origin, gf_diags *diags)
{
    double total = (double)gf_model_vertex_count(model) +
                   copies * (double)gf_model_vertex_count(source);
    if (!gf_geometry_allows(total, origin, diags))
        return false;
    for (size_t i = 0; i < source->count; i++) {
        const gf_geometry *from = &source->parts[i];
        if (!gf_geometry_reserve(
                gf_model_part(model, from->primitive, from->texture),
                copies * (double)from->vertex_count,
                copies * (double)from->index_count, origin, diags))
            return false;
    }
    return true;
}

typedef struct {
    vec3s axes[3];
} basis;

static inline vec3s in_basis(const basis *to, const float v[3])
{
    vec3s sum = glms_vec3_scale(to->axes[0], v[0]);
    sum = glms_vec3_add(sum, glms_vec3_scale(to->axes[1], v[1]));
    return glms_vec3_add(sum, glms_vec3_scale(to->axes[2], v[2]));
}

typedef struct {
    basis points, normals;
    vec3s offset;
    bool mirrors;
} transform;

/* Cofactors turn normals as the inverse transpose does, and also exist for a
 * matrix that squashes an axis. */
static transform transform_of(mat4s matrix)
{
    transform result = {.offset = glms_vec3(matrix.col[3])};
    vec3s *axes = result.points.axes;
    for (size_t i = 0; i < 3; i++)
        axes[i] = glms_vec3(matrix.col[i]);
    result.mirrors =
        glms_vec3_dot(axes[0], glms_vec3_cross(axes[1], axes[2])) < 0;
    for (size_t i = 0; i < 3; i++)
        result.normals.axes[i] = glms_vec3_scale(
            glms_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]),
            result.mirrors ? -1 : 1);
    return result;
}

static void tint(gf_vertex *vertex, const double color[4])
{
    for (size_t i = 0; i < 4; i++)
        vertex->color[i] *= (float)color[i];
}

static void add_part(gf_geometry *to, const gf_geometry *from,
                     const transform *place, const double color[4])
{
    uint32_t base = (uint32_t)to->vertex_count;
    for (size_t i = 0; i < from->vertex_count; i++) {
        gf_vertex vertex = from->vertices[i];
        gf_vec3_store(vertex.position,
                      glms_vec3_add(in_basis(&place->points, vertex.position),
                                    place->offset));
        gf_vec3_store(vertex.normal,
                      gf_vec3_unit(in_basis(&place->normals, vertex.normal)));
        gf_vec3_store(vertex.tangent,
                      gf_vec3_unit(in_basis(&place->points, vertex.tangent)));
        vertex.tangent[3] *= place->mirrors ? -1 : 1;
        tint(&vertex, color);
        to->vertices[to->vertex_count++] = vertex;
    }
    /* A mirror turns triangles inside out, unless their order is reversed. */
    for (size_t i = 0; i < from->index_count; i++)
        to->indices[to->index_count++] =
            base +
            from->indices[place->mirrors ? from->index_count - 1 - i : i];
}

void gf_model_add(gf_model *model, const gf_model *source, mat4s matrix,
                  const double color[4])
{
    transform place = transform_of(matrix);
    for (size_t i = 0; i < source->count; i++) {
        const gf_geometry *from = &source->parts[i];
        add_part(
            &model->parts[find_part(model, from->primitive, from->texture)],
            from, &place, color);
    }
}

static bool is_identity(mat4s matrix)
{
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 4; row++) {
            if (matrix.raw[column][row] != (row == column ? 1.0F : 0.0F))
                return false;
        }
    }
    return true;
}

bool gf_model_absorb(gf_model *model, gf_geometry *geometry, mat4s matrix,
                     gf_span origin, gf_diags *diags)
{
    const gf_model source = {geometry, 1};
    if (model->count == 0 && is_identity(matrix)) {
        *gf_model_part(model, geometry->primitive, geometry->texture) =
            *geometry;
        *geometry = (gf_geometry){0};
        return true;
    }
    if (!gf_model_reserve(model, &source, 1, origin, diags))
        return false;
    gf_model_add(model, &source, matrix, (const double[]){1, 1, 1, 1});
    return true;
}

void gf_model_tint(gf_model *model, const double color[4])
{
    for (size_t i = 0; i < model->count; i++) {
        for (size_t j = 0; j < model->parts[i].vertex_count; j++)
            tint(&model->parts[i].vertices[j], color);
    }
}

void gf_model_fit(gf_model *model)
{
    vec3s low = glms_vec3_fill(INFINITY), high = glms_vec3_fill(-INFINITY);
    for (size_t i = 0; i < model->count; i++) {
        for (size_t j = 0; j < model->parts[i].vertex_count; j++) {
            vec3s position = gf_vec3_load(model->parts[i].vertices[j].position);
            low = glms_vec3_minv(low, position);
            high = glms_vec3_maxv(high, position);
        }
    }
    vec3s centre = glms_vec3_center(low, high);
    float longest = glms_vec3_max(glms_vec3_sub(high, low));
    float scale = longest > 0 ? 2 / longest : 1;
    for (size_t i = 0; i < model->count; i++) {
        for (size_t j = 0; j < model->parts[i].vertex_count; j++) {
            float *position = model->parts[i].vertices[j].position;
            gf_vec3_store(
                position,
                glms_vec3_scale(glms_vec3_sub(gf_vec3_load(position), centre),
                                scale));
        }
    }
}

size_t gf_model_vertex_count(const gf_model *model)
{
    size_t count = 0;
    for (size_t i = 0; i < model->count; i++)
        count += model->parts[i].vertex_count;
    return count;
}

void gf_model_clear(gf_model *model)
{
    for (size_t i = 0; i < model->count; i++)
        gf_geometry_clear(&model->parts[i]);
    free(model->parts);
    *model = (gf_model){0};
}
