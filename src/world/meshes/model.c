#include "world/meshes/model.h"

#include <stdlib.h>

static size_t find_part(const gf_model *model, const gf_geometry *like)
{
    size_t i = 0;
    while (i < model->count && (model->parts[i].primitive != like->primitive ||
                                model->parts[i].texture != like->texture ||
                                model->parts[i].material != like->material))
        i++;
    return i;
}

gf_geometry *gf_model_new_part(gf_model *model, const gf_geometry *like)
{
    /* The room doubles whenever the count reaches a power of two. */
    if ((model->count & (model->count - 1)) == 0)
        model->parts = gf_memory_require(realloc(
            model->parts, (2 * model->count + 1) * sizeof *model->parts));
    model->parts[model->count] = gf_geometry_like(like);
    return &model->parts[model->count++];
}

gf_geometry *gf_model_part(gf_model *model, const gf_geometry *like)
{
    size_t index = find_part(model, like);
    return index < model->count ? &model->parts[index]
                                : gf_model_new_part(model, like);
}

static bool reserve_more(gf_geometry *part, const gf_geometry *source,
                         double vertices, double indices, gf_span origin,
                         gf_diags *diags)
{
    part->has_uv1 |= source->has_uv1;
    return gf_geometry_reserve(part, vertices, indices, origin, diags) &&
           (!source->has_uv1 || gf_geometry_add_extras(part, origin, diags));
}

bool gf_model_reserve_part(gf_geometry *part, const gf_geometry *source,
                           double copies, gf_span origin, gf_diags *diags)
{
    return reserve_more(part, source, copies * (double)source->vertex_count,
                        copies * (double)source->index_count, origin, diags);
}

bool gf_model_reserve(gf_model *model, const gf_model *source, double copies,
                      gf_span origin, gf_diags *diags)
{
    double total = (double)gf_model_vertex_count(model) +
                   copies * (double)gf_model_vertex_count(source);
    if (!gf_geometry_allows(total, origin, diags))
        return false;
    /* Several parts of the source may go into one. */
    double(*needs)[2] = gf_memory_require(
        calloc(model->count + source->count + 1, sizeof *needs));
    bool reserved = true;
    for (size_t i = 0; reserved && i < source->count; i++) {
        const gf_geometry *from = &source->parts[i];
        gf_geometry *part = gf_model_part(model, from);
        double *need = needs[part - model->parts];
        need[0] += copies * (double)from->vertex_count;
        need[1] += copies * (double)from->index_count;
        reserved = reserve_more(part, from, need[0], need[1], origin, diags);
    }
    free(needs);
    return reserved;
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

static inline void apply(const transform *place, gf_vertex *vertex)
{
    gf_vec3_store(vertex->position,
                  glms_vec3_add(in_basis(&place->points, vertex->position),
                                place->offset));
    gf_vec3_store(vertex->normal,
                  gf_vec3_unit(in_basis(&place->normals, vertex->normal)));
    gf_vec3_store(vertex->tangent,
                  gf_vec3_unit(in_basis(&place->points, vertex->tangent)));
    vertex->tangent[3] *= place->mirrors ? -1 : 1;
}

void gf_vertex_transform(gf_vertex *vertex, const mat4s *matrix)
{
    const transform place = transform_of(*matrix);
    apply(&place, vertex);
}

static void tint(const gf_geometry *part, gf_vertex *vertex,
                 const double color[4])
{
    for (size_t i = 0; i < 4; i++)
        vertex->color[i] *= (float)color[i];
    for (size_t i = 0; part->material && i < 4; i++)
        vertex->data[i] *= (float)color[i];
}

static void add_part(gf_geometry *to, const gf_geometry *from,
                     const transform *place, const double color[4])
{
    uint32_t base = (uint32_t)to->vertex_count;
    for (size_t i = 0; i < from->vertex_count; i++) {
        gf_vertex vertex = from->vertices[i];
        apply(place, &vertex);
        tint(from, &vertex, color);
        if (to->extras)
            to->extras[base + i] =
                from->extras ? from->extras[i] : GF_PLAIN_EXTRA;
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
        add_part(&model->parts[find_part(model, from)], from, &place, color);
    }
}

void gf_model_add_to_part(gf_geometry *part, const gf_geometry *source,
                          mat4s matrix)
{
    const transform place = transform_of(matrix);
    add_part(part, source, &place, (const double[]){1, 1, 1, 1});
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

void gf_model_move_to_part(gf_geometry *part, gf_geometry *source, mat4s matrix)
{
    *part = *source;
    *source = (gf_geometry){0};
    if (is_identity(matrix))
        return;
    const transform place = transform_of(matrix);
    for (size_t i = 0; i < part->vertex_count; i++)
        apply(&place, &part->vertices[i]);
    for (size_t i = 0; place.mirrors && i < part->index_count / 2; i++) {
        const uint32_t index = part->indices[i];
        part->indices[i] = part->indices[part->index_count - 1 - i];
        part->indices[part->index_count - 1 - i] = index;
    }
}

bool gf_model_absorb(gf_model *model, gf_geometry *geometry, mat4s matrix,
                     gf_span origin, gf_diags *diags)
{
    const gf_model source = {geometry, 1};
    if (model->count == 0) {
        gf_model_move_to_part(gf_model_part(model, geometry), geometry, matrix);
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
            tint(&model->parts[i], &model->parts[i].vertices[j], color);
    }
}

gf_fit gf_model_find_fit(const gf_model *model)
{
    vec3s low = glms_vec3_fill(INFINITY), high = glms_vec3_fill(-INFINITY);
    for (size_t i = 0; i < model->count; i++) {
        for (size_t j = 0; j < model->parts[i].vertex_count; j++) {
            vec3s position = gf_vec3_load(model->parts[i].vertices[j].position);
            low = glms_vec3_minv(low, position);
            high = glms_vec3_maxv(high, position);
        }
    }
    float longest = glms_vec3_max(glms_vec3_sub(high, low));
    return (gf_fit){glms_vec3_center(low, high), longest > 0 ? 2 / longest : 1};
}

void gf_model_fit(gf_model *model, gf_fit fit)
{
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    for (size_t axis = 0; axis < 3; axis++) {
        matrix.raw[axis][axis] = fit.scale;
        matrix.raw[3][axis] = -fit.centre.raw[axis] * fit.scale;
    }
    for (size_t i = 0; i < model->count; i++) {
        gf_geometry *part = &model->parts[i];
        for (size_t j = 0; j < part->joint_count; j++)
            glm_mat4_mul(matrix.raw, part->joints[j], part->joints[j]);
        for (size_t j = 0; !part->joints && j < part->vertex_count; j++) {
            float *position = part->vertices[j].position;
            gf_vec3_store(position,
                          glms_vec3_scale(
                              glms_vec3_sub(gf_vec3_load(position), fit.centre),
                              fit.scale));
        }
    }
}

void gf_model_append(gf_model *model, gf_model *fresh)
{
    for (size_t i = 0; i < fresh->count; i++)
        *gf_model_new_part(model, &fresh->parts[i]) = fresh->parts[i];
    fresh->count = 0;
    gf_model_clear(fresh);
}

void gf_model_renew(gf_model *model, gf_model *fresh)
{
    for (size_t i = 0; i < fresh->count; i++) {
        gf_geometry *part = &model->parts[model->count - fresh->count + i];
        const gf_geometry old = *part;
        *part = fresh->parts[i];
        part->revision = old.revision + 1;
        fresh->parts[i] = old;
    }
    gf_model_clear(fresh);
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
