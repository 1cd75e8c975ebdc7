#include "world/models/gltf/primitive.h"

#include "world/models/gltf/draco.h"

#include <stdlib.h>
#include <string.h>

enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
    MAX_INFLUENCE_SETS = 8,
};

typedef struct {
    gf_gltf *gltf;
    const json_t *json, *attributes;
    const gf_gltf_material *material;
    gf_draco draco;
    gf_arena *arena;
    gf_rig_primitive *primitive;
    size_t stored_count; /* of vertices in the file */
    /* For flat faces, the stored vertex of each corner; else NULL. */
    uint32_t *corners;
} reader;

static const char *numbered(reader *in, const char *semantic, size_t set)
{
    return gf_arena_format(&in->gltf->arena, "%s_%zu", semantic, set);
}

static gf_gltf_values read_stored(reader *in, const json_t *parent,
                                  const char *name, size_t least, size_t most)
{
    gf_gltf_values values = {0};
    if (parent != in->attributes ||
        !gf_draco_take(&in->draco, name, least, most, &values))
        values = gf_gltf_read(in->gltf, parent, name, least, most);
    return values;
}

/* Takes `stored` over, and returns an element for each of our vertices. */
static gf_gltf_values for_vertices(reader *in, gf_gltf_values stored)
{
    if (!stored.values || !in->corners)
        return stored;
    gf_gltf_values spread = {NULL, in->primitive->geometry.index_count,
                             stored.width};
    const bool allocated = gf_gltf_allocate(in->gltf, &spread);
    for (size_t i = 0; allocated && i < spread.count; i++)
        memcpy(&spread.values[i * spread.width],
               &stored.values[in->corners[i] * spread.width],
               spread.width * sizeof(float));
    free(stored.values);
    return allocated ? spread : (gf_gltf_values){0};
}

static gf_gltf_values read_attribute(reader *in, const json_t *parent,
                                     const char *name, size_t least,
                                     size_t most)
{
    const gf_gltf_values stored = read_stored(in, parent, name, least, most);
    if (!stored.values || stored.count == in->stored_count)
        return for_vertices(in, stored);
    gf_gltf_fail(in->gltf, parent, name, "has %zu elements for %zu positions",
                 stored.count, in->stored_count);
    free(stored.values);
    return (gf_gltf_values){0};
}

/* Copies the values to the member at `offset_bytes` of each item, frees them,
 * and tells whether there were any. */
static bool scatter(gf_gltf_values from, void *items, size_t item_bytes,
                    size_t offset_bytes)
{
    for (size_t i = 0; i < from.count; i++) {
        float *member = (void *)((char *)items + i * item_bytes + offset_bytes);
        for (size_t j = 0; j < from.width; j++)
            member[j] = from.values[i * from.width + j];
    }
    free(from.values);
    return from.count > 0;
}

#define STORE(in, values, member)                                              \
    scatter(values, (in)->primitive->geometry.vertices, sizeof(gf_vertex),     \
            offsetof(gf_vertex, member))

/* Which of the `count` elements of a primitive is its `n`th corner. */
static size_t element_at(size_t mode, size_t n, size_t count)
{
    const size_t triangle = n / 3, corner = n % 3;
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (n + 1) / 2 % count;
    case TRIANGLE_STRIP:
        return triangle + (corner && triangle % 2 ? 3 - corner : corner);
    case TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return n;
    }
}

/* Zero if the elements make no whole primitives. */
static size_t count_corners(size_t mode, size_t count)
{
    switch (mode) {
    case LINES:
        return count % 2 ? 0 : count;
    case LINE_LOOP:
        return count < 2 ? 0 : 2 * count;
    case LINE_STRIP:
        return 2 * (count - 1);
    case TRIANGLES:
        return count % 3 ? 0 : count;
    case TRIANGLE_STRIP:
    case TRIANGLE_FAN:
        return count < 3 ? 0 : 3 * (count - 2);
    default:
        return count;
    }
}

static bool reserve(reader *in, size_t vertices, size_t indices)
{
    gf_gltf *gltf = in->gltf;
    gltf->failed =
        gltf->failed ||
        !gf_geometry_reserve(&in->primitive->geometry, (double)vertices,
                             (double)indices, gltf->file.span, gltf->diags);
    return !gltf->failed;
}

static void read_indices(reader *in)
{
    gf_geometry *geometry = &in->primitive->geometry;
    size_t mode = gf_gltf_size(in->gltf, in->json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN)
        gf_gltf_fail(in->gltf, in->json, "mode", "cannot be %zu", mode);
    gf_gltf_values indices = in->draco.indices;
    in->draco.indices = (gf_gltf_values){0};
    if (indices.values)
        mode = TRIANGLES;
    else
        indices = gf_gltf_read(in->gltf, in->json, "indices", 1, 1);
    geometry->primitive = mode >= TRIANGLES ? GF_PRIMITIVE_TRIANGLES
                          : mode >= LINES   ? GF_PRIMITIVE_LINES
                                            : GF_PRIMITIVE_POINTS;
    const size_t count = indices.values ? indices.count : in->stored_count;
    const size_t corners = count_corners(mode, count);
    if (!corners)
        gf_gltf_fail(in->gltf, in->json, NULL,
                     "has %zu %s, which do not make whole %s", count,
                     indices.values ? "indices" : "vertices",
                     mode >= TRIANGLES ? "triangles" : "lines");
    reserve(in, 0, corners);
    for (size_t n = 0; !in->gltf->failed && n < corners; n++) {
        const size_t element = element_at(mode, n, count);
        const double index =
            indices.values ? indices.values[element] : (double)element;
        if (index >= 0 && index < (double)in->stored_count)
            geometry->indices[geometry->index_count++] = (uint32_t)index;
        else
            gf_gltf_fail(in->gltf, in->json, "indices",
                         "has the index %.0f, but there are %zu vertices",
                         index, in->stored_count);
    }
    free(indices.values);
}

/* Without normals, glTF's faces are flat, so no two may share a vertex. */
static bool add_vertices(reader *in)
{
    gf_geometry *geometry = &in->primitive->geometry;
    in->primitive->flat = geometry->primitive == GF_PRIMITIVE_TRIANGLES &&
                          !json_object_get(in->attributes, "NORMAL");
    const size_t count =
        in->primitive->flat ? geometry->index_count : in->stored_count;
    if (!reserve(in, count, 0))
        return false;
    if (in->primitive->flat)
        in->corners = gf_memory_require(calloc(count + 1, sizeof(uint32_t)));
    for (size_t i = 0; i < count; i++) {
        glm_vec4_ucopy((vec4){1, 1, 1, 1},
                       gf_geometry_add_vertex(geometry, GLMS_VEC3_ZERO,
                                              GLMS_VEC3_ZERO, 0, 0)
                           ->data);
        if (in->corners) {
            in->corners[i] = geometry->indices[i];
            geometry->indices[i] = (uint32_t)i;
        }
    }
    return true;
}

/* A morph target's values are differences, which no offset applies to. */
static gf_gltf_values read_uvs(reader *in, const json_t *parent,
                               const gf_uv_source *source)
{
    const char *name = numbered(in, "TEXCOORD", source->set);
    const gf_gltf_values uvs = read_attribute(in, parent, name, 2, 2);
    const bool whole = parent == in->attributes;
    if (!uvs.values && whole && source->needed)
        gf_gltf_fail(in->gltf, parent, name,
                     "is missing, and the material's texture needs it");
    const double *m = source->transform.m;
    for (size_t i = 0; i < uvs.count; i++) {
        float *uv = &uvs.values[2 * i];
        const double u = uv[0], v = uv[1];
        uv[0] = (float)(m[0] * u + m[1] * v + (whole ? m[2] : 0));
        uv[1] = (float)(m[3] * u + m[4] * v + (whole ? m[5] : 0));
    }
    return uvs;
}

static bool add_extras(reader *in)
{
    gf_gltf *gltf = in->gltf;
    gltf->failed =
        gltf->failed || !gf_geometry_add_extras(&in->primitive->geometry,
                                                gltf->file.span, gltf->diags);
    return !gltf->failed;
}

/* Tangents follow the normal map's coordinates as they are stored. */
static void read_directions(reader *in)
{
    gf_geometry *geometry = &in->primitive->geometry;
    const bool normals =
        STORE(in, read_attribute(in, in->attributes, "NORMAL", 3, 3), normal);
    if (in->primitive->flat)
        gf_geometry_find_normals(geometry);
    for (size_t i = 0; normals && i < geometry->vertex_count; i++) {
        float *normal = geometry->vertices[i].normal;
        gf_vec3_store(normal, gf_vec3_unit(gf_vec3_load(normal)));
    }
    if (normals &&
        STORE(in, read_attribute(in, in->attributes, "TANGENT", 4, 4), tangent))
        return;
    const bool second = in->material->material->maps[GF_MAP_NORMAL].uv_set == 1;
    const gf_uv_source plain = {.set = in->material->uvs[second].set,
                                .transform = {{1, 0, 0, 0, -1, 1}}};
    STORE(in, read_uvs(in, in->attributes, &plain), uv);
    gf_geometry_find_tangents(geometry);
}

static void read_surface(reader *in)
{
    gf_geometry *geometry = &in->primitive->geometry;
    read_directions(in);
    STORE(in, read_uvs(in, in->attributes, &in->material->uvs[0]), uv);
    gf_gltf_values uv1 = read_uvs(in, in->attributes, &in->material->uvs[1]);
    geometry->has_uv1 = uv1.values && add_extras(in);
    uv1.count = geometry->has_uv1 ? uv1.count : 0;
    scatter(uv1, geometry->extras, sizeof *geometry->extras,
            offsetof(gf_vertex_extra, uv1));
    STORE(in, read_attribute(in, in->attributes, "COLOR_0", 3, 4), data);
    gf_material_color_vertices(geometry);
}

static int heavier_first(const void *a, const void *b)
{
    const gf_influence *x = a, *y = b;
    return x->weight != y->weight
               ? (x->weight < y->weight ? 1 : -1)
               : (x->joint > y->joint) - (x->joint < y->joint);
}

static void read_influence_set(reader *in, size_t set)
{
    gf_rig_primitive *primitive = in->primitive;
    const char *name = numbered(in, "WEIGHTS", set);
    const gf_gltf_values joints =
        read_attribute(in, in->attributes, numbered(in, "JOINTS", set), 4, 4);
    const gf_gltf_values weights =
        read_attribute(in, in->attributes, name, 4, 4);
    if (!weights.values)
        gf_gltf_fail(in->gltf, in->attributes, name, "is missing");
    const size_t count = joints.values && weights.values ? weights.count : 0;
    for (size_t i = 0; !in->gltf->failed && i < 4 * count; i++) {
        const float joint = joints.values[i], weight = weights.values[i];
        if (weight < 0 || (weight > 0 && !(joint >= 0 && joint <= UINT16_MAX)))
            gf_gltf_fail(in->gltf, in->attributes, name,
                         "gives vertex %zu the weight %g for the joint %g",
                         in->corners ? in->corners[i / 4] : i / 4, weight,
                         joint);
        else if (weight > 0)
            primitive->influences[i / 4 * primitive->influence_count + 4 * set +
                                  i % 4] =
                (gf_influence){(uint32_t)joint, weight};
    }
    free(joints.values);
    free(weights.values);
}

/* Stored weights add up to 1 only as nearly as their type allows. */
static void normalize_influences(reader *in, size_t vertex)
{
    gf_rig_primitive *primitive = in->primitive;
    const size_t count = primitive->influence_count;
    gf_influence *own = &primitive->influences[vertex * count];
    if (count > 4)
        qsort(own, count, sizeof *own, heavier_first);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += own[i].weight;
    if (sum == 0)
        gf_gltf_fail(in->gltf, in->attributes, "WEIGHTS_0",
                     "gives vertex %zu no weight at all",
                     in->corners ? in->corners[vertex] : vertex);
    for (size_t i = 0; sum > 0 && i < count; i++) {
        own[i].weight = (float)(own[i].weight / sum);
        if (own[i].joint >= primitive->joints_needed)
            primitive->joints_needed = own[i].joint + 1;
    }
}

static void read_influences(reader *in)
{
    gf_rig_primitive *primitive = in->primitive;
    size_t sets = 0;
    while (sets <= MAX_INFLUENCE_SETS &&
           json_object_get(in->attributes, numbered(in, "JOINTS", sets)))
        sets++;
    if (sets > MAX_INFLUENCE_SETS)
        gf_gltf_fail(in->gltf, in->attributes, NULL,
                     "has more than %d joints for each vertex",
                     4 * MAX_INFLUENCE_SETS);
    gf_gltf_values room = {NULL, primitive->geometry.vertex_count,
                           4 * sets * sizeof(gf_influence) / sizeof(float)};
    if (!sets || !gf_gltf_allocate(in->gltf, &room))
        return;
    primitive->influences = (void *)room.values;
    primitive->influence_count = 4 * sets;
    for (size_t set = 0; set < sets; set++)
        read_influence_set(in, set);
    for (size_t i = 0; !in->gltf->failed && i < room.count; i++)
        normalize_influences(in, i);
}

static void add_morph(reader *in, size_t target, gf_morph_attribute attribute,
                      gf_gltf_values deltas)
{
    if (deltas.values)
        *GF_PUSH(in->arena, &in->primitive->morphs) =
            (gf_morph){target, attribute, deltas.values, deltas.width};
}

static void read_targets(reader *in)
{
    const json_t *targets = gf_gltf_array(in->gltf, in->json, "targets");
    const gf_uv_source *uvs = in->material->uvs;
    for (size_t i = 0; !in->gltf->failed && i < json_array_size(targets); i++) {
        const json_t *target = gf_gltf_element(in->gltf, targets, i);
        add_morph(in, i, GF_MORPH_POSITION,
                  read_attribute(in, target, "POSITION", 3, 3));
        add_morph(in, i, GF_MORPH_NORMAL,
                  read_attribute(in, target, "NORMAL", 3, 3));
        add_morph(in, i, GF_MORPH_TANGENT,
                  read_attribute(in, target, "TANGENT", 3, 3));
        add_morph(in, i, GF_MORPH_COLOR,
                  read_attribute(in, target, "COLOR_0", 3, 4));
        add_morph(in, i, GF_MORPH_UV, read_uvs(in, target, &uvs[0]));
        if (in->primitive->geometry.has_uv1)
            add_morph(in, i, GF_MORPH_UV1, read_uvs(in, target, &uvs[1]));
    }
}

static void read_all(reader *in)
{
    const gf_gltf_values positions =
        read_stored(in, in->attributes, "POSITION", 3, 3);
    if (!positions.values)
        return;
    in->stored_count = positions.count;
    read_indices(in);
    if (!add_vertices(in)) {
        free(positions.values);
        return;
    }
    STORE(in, for_vertices(in, positions), position);
    read_surface(in);
    read_influences(in);
    read_targets(in);
}

bool gf_gltf_read_primitive(gf_gltf_materials *materials, const json_t *json,
                            gf_arena *arena, gf_rig_primitive *primitive)
{
    gf_gltf *gltf = materials->gltf;
    reader in = {.gltf = gltf,
                 .json = json,
                 .attributes = gf_gltf_object(gltf, json, "attributes"),
                 .material = gf_gltf_material_of(materials, json),
                 .arena = arena,
                 .primitive = primitive};
    if (!in.attributes)
        gf_gltf_fail(gltf, json, "attributes", "is missing");
    if (!gltf->failed && gf_draco_decode(gltf, json, &in.draco)) {
        primitive->geometry.material = in.material->material;
        primitive->geometry.texture =
            in.material->material->maps[GF_MAP_SHOWN].texture;
        read_all(&in);
    }
    gf_draco_clear(&in.draco);
    free(in.corners);
    return !gltf->failed;
}
