#include "world/meshes/geometry.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_INDICES = 6 * GF_MAX_VERTICES };

/* Returns the storage, or NULL with the old one untouched. */
static void *grown(void *items, size_t *capacity, size_t needed,
                   size_t item_bytes)
{
    if (items && needed <= *capacity)
        return items;
    size_t roomy = *capacity + *capacity / 2 + 1;
    size_t count = needed > roomy ? needed : roomy;
    items = realloc(items, count * item_bytes);
    if (items)
        *capacity = count;
    return items;
}

bool gf_geometry_allows(double vertices, gf_span origin, gf_diags *diags)
{
    if (vertices <= GF_MAX_VERTICES)
        return true;
    return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                   "this needs %.0f vertices; the limit for a mesh is %d",
                   vertices, GF_MAX_VERTICES);
}

bool gf_geometry_reserve(gf_geometry *geometry, double vertices, double indices,
                         gf_span origin, gf_diags *diags)
{
    vertices += (double)geometry->vertex_count;
    indices += (double)geometry->index_count;
    if (!gf_geometry_allows(vertices, origin, diags))
        return false;
    if (!(indices <= MAX_INDICES))
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "this needs %.0f indices; the limit for a mesh is %d",
                       indices, MAX_INDICES);

    size_t capacity = geometry->vertex_capacity;
    gf_vertex_extra *new_extras =
        geometry->extras ? grown(geometry->extras, &capacity, (size_t)vertices,
                                 sizeof(gf_vertex_extra))
                         : NULL;
    if (new_extras)
        geometry->extras = new_extras;
    gf_vertex *new_vertices =
        new_extras || !geometry->extras
            ? grown(geometry->vertices, &geometry->vertex_capacity,
                    (size_t)vertices, sizeof(gf_vertex))
            : NULL;
    if (new_vertices)
        geometry->vertices = new_vertices;
    uint32_t *new_indices = grown(geometry->indices, &geometry->index_capacity,
                                  (size_t)indices, sizeof(uint32_t));
    if (new_indices)
        geometry->indices = new_indices;
    if (!new_vertices || !new_indices)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "out of memory for %.0f vertices", vertices);
    return true;
}

bool gf_geometry_add_extras(gf_geometry *geometry, gf_span origin,
                            gf_diags *diags)
{
    if (geometry->extras)
        return true;
    geometry->extras =
        malloc((geometry->vertex_capacity + 1) * sizeof(gf_vertex_extra));
    if (!geometry->extras)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "out of memory for %zu vertices",
                       geometry->vertex_capacity);
    for (size_t i = 0; i < geometry->vertex_count; i++)
        geometry->extras[i] = GF_PLAIN_EXTRA;
    return true;
}

gf_geometry gf_geometry_like(const gf_geometry *other)
{
    return (gf_geometry){.primitive = other->primitive,
                         .texture = other->texture,
                         .material = other->material};
}

/* Fills one that has no storage with room for the vertices of `from`. */
static bool reserve_like(gf_geometry *to, const gf_geometry *from,
                         size_t vertices, gf_span origin, gf_diags *diags)
{
    *to = gf_geometry_like(from);
    to->has_uv1 = from->has_uv1;
    return gf_geometry_reserve(to, (double)vertices, (double)from->index_count,
                               origin, diags) &&
           (!from->extras || gf_geometry_add_extras(to, origin, diags));
}

bool gf_geometry_copy(gf_geometry *to, const gf_geometry *from, gf_span origin,
                      gf_diags *diags)
{
    if (!reserve_like(to, from, from->vertex_count, origin, diags))
        return false;
    to->vertex_count = from->vertex_count;
    to->index_count = from->index_count;
    memcpy(to->vertices, from->vertices, to->vertex_count * sizeof(gf_vertex));
    memcpy(to->indices, from->indices, to->index_count * sizeof(uint32_t));
    if (from->extras)
        memcpy(to->extras, from->extras,
               to->vertex_count * sizeof(gf_vertex_extra));
    return true;
}

void gf_geometry_clear(gf_geometry *geometry)
{
    free(geometry->extras);
    free(geometry->joints);
    free(geometry->vertices);
    free(geometry->indices);
    *geometry = (gf_geometry){0};
}

gf_vertex *gf_geometry_add_vertex(gf_geometry *geometry, vec3s position,
                                  vec3s normal, double u, double v)
{
    gf_vertex *vertex = &geometry->vertices[geometry->vertex_count++];
    *vertex = (gf_vertex){
        .position = {position.x, position.y, position.z},
        .normal = {normal.x, normal.y, normal.z},
        .uv = {(float)u, (float)v},
        .color = {1, 1, 1, 1},
    };
    return vertex;
}

void gf_geometry_add_triangle(gf_geometry *geometry, size_t a, size_t b,
                              size_t c)
{
    uint32_t *next = &geometry->indices[geometry->index_count];
    next[0] = (uint32_t)a;
    next[1] = (uint32_t)b;
    next[2] = (uint32_t)c;
    geometry->index_count += 3;
}

void gf_geometry_add_grid(gf_geometry *geometry, size_t columns, size_t rows)
{
    size_t first = geometry->vertex_count - columns * rows;
    for (size_t row = 0; row + 1 < rows; row++) {
        for (size_t column = 0; column + 1 < columns; column++) {
            size_t low = first + row * columns + column, high = low + columns;
            gf_geometry_add_triangle(geometry, low, low + 1, high + 1);
            gf_geometry_add_triangle(geometry, low, high + 1, high);
        }
    }
}

typedef struct {
    gf_vertex *corners[3];
    vec3s sides[2]; /* from the first corner to the others */
} triangle;

static size_t triangle_count(const gf_geometry *geometry)
{
    return geometry->primitive == GF_PRIMITIVE_TRIANGLES
               ? geometry->index_count / 3
               : 0;
}

static inline triangle triangle_at(const gf_geometry *geometry, size_t index)
{
    triangle result;
    for (size_t i = 0; i < 3; i++)
        result.corners[i] =
            &geometry->vertices[geometry->indices[3 * index + i]];
    for (size_t i = 0; i < 2; i++)
        result.sides[i] =
            glms_vec3_sub(gf_vec3_load(result.corners[i + 1]->position),
                          gf_vec3_load(result.corners[0]->position));
    return result;
}

void gf_geometry_find_normals(gf_geometry *geometry)
{
    for (size_t i = 0; i < geometry->vertex_count; i++)
        glm_vec3_zero(geometry->vertices[i].normal);
    for (size_t i = 0; i < triangle_count(geometry); i++) {
        triangle face = triangle_at(geometry, i);
        vec3s normal = glms_vec3_cross(face.sides[0], face.sides[1]);
        for (size_t j = 0; j < 3; j++)
            glm_vec3_add(face.corners[j]->normal, normal.raw,
                         face.corners[j]->normal);
    }
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        float *normal = geometry->vertices[i].normal;
        gf_vec3_store(normal, gf_vec3_unit(gf_vec3_load(normal)));
    }
}

static void add_tangent(const triangle *face)
{
    const float *a = face->corners[0]->uv, *b = face->corners[1]->uv,
                *c = face->corners[2]->uv;
    float area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    if (area == 0)
        return;
    float sign = area < 0 ? -1 : 1;
    vec3s tangent =
        gf_vec3_along(glms_vec3_scale(face->sides[0], sign * (c[1] - a[1])),
                      face->sides[1], -sign * (b[1] - a[1]));
    for (size_t i = 0; i < 3; i++) {
        float *sum = face->corners[i]->tangent;
        glm_vec3_add(sum, tangent.raw, sum);
        sum[3] += sign;
    }
}

void gf_geometry_find_tangents(gf_geometry *geometry)
{
    for (size_t i = 0; i < geometry->vertex_count; i++)
        memset(geometry->vertices[i].tangent, 0, sizeof(float[4]));
    for (size_t i = 0; i < triangle_count(geometry); i++) {
        triangle face = triangle_at(geometry, i);
        add_tangent(&face);
    }
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        gf_vertex *vertex = &geometry->vertices[i];
        gf_vec3_store(vertex->tangent,
                      gf_vec3_across(gf_vec3_load(vertex->normal),
                                     gf_vec3_load(vertex->tangent)));
        vertex->tangent[3] = vertex->tangent[3] < 0 ? -1 : 1;
    }
}

bool gf_geometry_flatten(gf_geometry *geometry, gf_span origin, gf_diags *diags)
{
    if (geometry->primitive != GF_PRIMITIVE_TRIANGLES)
        return true;
    gf_geometry flat;
    if (!reserve_like(&flat, geometry, geometry->index_count, origin, diags)) {
        gf_geometry_clear(&flat);
        return false;
    }
    for (size_t i = 0; i < geometry->index_count; i++) {
        if (flat.extras)
            flat.extras[i] = geometry->extras[geometry->indices[i]];
        flat.vertices[flat.vertex_count++] =
            geometry->vertices[geometry->indices[i]];
        flat.indices[flat.index_count++] = (uint32_t)i;
    }
    gf_geometry_find_normals(&flat);
    gf_geometry_find_tangents(&flat);
    flat.joints = geometry->joints;
    flat.joint_count = geometry->joint_count;
    geometry->joints = NULL;
    gf_geometry_clear(geometry);
    *geometry = flat;
    return true;
}

void gf_geometry_roughen(gf_geometry *geometry, double amount,
                         gf_random_key key)
{
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        float *position = geometry->vertices[i].position;
        /* Rounded, since the two sides of a seam may differ in the last bit. */
        gf_random_key place = key;
        for (size_t axis = 0; axis < 3; axis++)
            place = gf_random_bits(place,
                                   (uint64_t)llround(position[axis] * 1021.7));
        for (size_t axis = 0; axis < 3; axis++)
            position[axis] +=
                (float)gf_mix(-amount, amount, gf_random_unit(place, axis));
    }
}
