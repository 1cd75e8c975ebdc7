#include "world/models/rig.h"

#include "world/models/material.h"

#include <stdlib.h>

void gf_rig_add_nodes(gf_rig *rig, size_t count)
{
    rig->nodes = GF_NEW_ARRAY(&rig->arena, gf_rig_node, count);
    rig->order = GF_NEW_ARRAY(&rig->arena, gf_rig_node *, count);
    rig->node_count = count;
    for (size_t i = 0; i < count; i++)
        rig->nodes[i] =
            (gf_rig_node){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

static void clear_primitive(gf_rig_primitive *primitive)
{
    gf_geometry_clear(&primitive->geometry);
    for (size_t i = 0; i < primitive->morphs.count; i++)
        free(primitive->morphs.items[i].deltas);
    free(primitive->influences);
    *primitive = (gf_rig_primitive){0};
}

void gf_rig_clear(gf_rig *rig)
{
    for (size_t i = 0; i < rig->node_count; i++) {
        free(rig->nodes[i].weights);
        free(rig->nodes[i].copies);
    }
    for (size_t i = 0; i < rig->primitives.count; i++)
        clear_primitive(rig->primitives.items[i]);
    for (size_t i = 0; i < rig->channels.count; i++) {
        free(rig->channels.items[i].times);
        free(rig->channels.items[i].values);
    }
    gf_arena_clear(&rig->arena);
    *rig = (gf_rig){0};
}

mat4s gf_rig_compose(const float translation[3], const float rotation[4],
                     const float scale[3])
{
    const double x = rotation[0], y = rotation[1], z = rotation[2],
                 w = rotation[3], norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    const double axes[3][3] = {
        {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    for (size_t i = 0; i < 3; i++) {
        for (size_t row = 0; row < 3; row++)
            matrix.raw[i][row] = (float)(axes[i][row] * scale[i]);
        matrix.raw[3][i] = translation[i];
    }
    return matrix;
}

void gf_rig_seek(gf_rig *rig, double seconds, bool loop)
{
    for (size_t i = 0; i < rig->channels.count; i++)
        gf_channel_apply(&rig->channels.items[i], seconds, loop);
    for (size_t i = 0; i < rig->node_count; i++) {
        gf_rig_node *node = rig->order[i];
        node->world = node->has_matrix
                          ? node->matrix
                          : gf_rig_compose(node->translation, node->rotation,
                                           node->scale);
        if (node->parent) {
            node->world = glms_mat4_mul(node->parent->world, node->world);
            node->moves |= node->parent->moves;
        }
    }
}

static float *morphed_member(gf_geometry *geometry, size_t vertex,
                             gf_morph_attribute attribute)
{
    gf_vertex *own = &geometry->vertices[vertex];
    switch (attribute) {
    case GF_MORPH_POSITION:
        return own->position;
    case GF_MORPH_NORMAL:
        return own->normal;
    case GF_MORPH_TANGENT:
        return own->tangent;
    case GF_MORPH_COLOR:
        return own->data;
    case GF_MORPH_UV:
        return own->uv;
    default:
        return geometry->extras[vertex].uv1;
    }
}

static void apply_morphs(const gf_rig_item *item, gf_geometry *geometry)
{
    bool colors = false;
    for (size_t m = 0; m < item->primitive->morphs.count; m++) {
        const gf_morph *morph = &item->primitive->morphs.items[m];
        const float weight = item->node->weights[morph->target];
        colors |= morph->attribute == GF_MORPH_COLOR;
        for (size_t v = 0; weight != 0 && v < geometry->vertex_count; v++) {
            float *member = morphed_member(geometry, v, morph->attribute);
            for (size_t i = 0; i < morph->width; i++)
                member[i] += weight * morph->deltas[v * morph->width + i];
        }
    }
    if (colors)
        gf_material_color_vertices(geometry);
    for (size_t v = 0;
         item->primitive->morphs.count && v < geometry->vertex_count; v++) {
        gf_vertex *own = &geometry->vertices[v];
        gf_vec3_store(own->normal, gf_vec3_unit(gf_vec3_load(own->normal)));
        gf_vec3_store(own->tangent, gf_vec3_unit(gf_vec3_load(own->tangent)));
    }
}

static void find_joints(const gf_skin *skin, gf_geometry *geometry)
{
    geometry->joints = gf_memory_require(calloc(skin->count, sizeof(mat4)));
    geometry->joint_count = skin->count;
    for (size_t i = 0; i < skin->count; i++) {
        mat4s product = glms_mat4_mul(skin->joints[i].node->world,
                                      skin->joints[i].inverse_bind);
        glm_mat4_copy(product.raw, geometry->joints[i]);
    }
}

static void apply_skin(const gf_rig_primitive *primitive, gf_geometry *geometry)
{
    const gf_influence *next = primitive->influences;
    for (size_t v = 0; v < geometry->vertex_count; v++) {
        mat4s sum = GLMS_MAT4_ZERO_INIT;
        for (size_t i = 0; i < primitive->influence_count; i++, next++) {
            for (size_t column = 0; next->weight > 0 && column < 4; column++)
                glm_vec4_muladds(geometry->joints[next->joint][column],
                                 next->weight, sum.raw[column]);
        }
        gf_vertex_transform(&geometry->vertices[v], &sum);
    }
    free(geometry->joints);
    geometry->joints = NULL;
    geometry->joint_count = 0;
}

/* A shader gets the four heaviest, scaled to add up to 1. */
static void hand_over_skin(const gf_rig_primitive *primitive,
                           gf_geometry *geometry)
{
    for (size_t v = 0; v < geometry->vertex_count; v++) {
        const gf_influence *own =
            &primitive->influences[v * primitive->influence_count];
        const float sum =
            own[0].weight + own[1].weight + own[2].weight + own[3].weight;
        for (size_t i = 0; i < 4; i++) {
            geometry->extras[v].joints[i] = (float)own[i].joint;
            geometry->extras[v].weights[i] = own[i].weight / sum;
        }
    }
}

/* Fills an empty geometry with the item's shape, before its node places it. */
static bool deform(const gf_rig_item *item, bool apply_skins,
                   gf_geometry *geometry, gf_span origin, gf_diags *diags)
{
    if (!gf_geometry_copy(geometry, &item->primitive->geometry, origin, diags))
        return false;
    apply_morphs(item, geometry);
    if (item->skin) {
        find_joints(item->skin, geometry);
        if (apply_skins)
            apply_skin(item->primitive, geometry);
        else if (gf_geometry_add_extras(geometry, origin, diags))
            hand_over_skin(item->primitive, geometry);
        else
            return false;
    }
    if (item->primitive->flat)
        gf_geometry_find_normals(geometry);
    return true;
}

static bool place(const gf_rig_node *node, const gf_geometry *shape,
                  gf_geometry *part, gf_span origin, gf_diags *diags)
{
    const size_t count = node->copies ? node->copy_count : 1;
    if (!gf_model_reserve_part(part, shape, (double)count, origin, diags))
        return false;
    for (size_t i = 0; i < count; i++)
        gf_model_add_to_part(part, shape,
                             node->copies
                                 ? glms_mat4_mul(node->world, node->copies[i])
                                 : node->world);
    return true;
}

/* glTF ignores the transform of a node that has a skin. */
static bool add_item(const gf_rig_item *item, bool apply_skins,
                     gf_geometry *part, gf_span origin, gf_diags *diags)
{
    if (item->skin)
        return deform(item, apply_skins, part, origin, diags);
    if (!item->primitive->morphs.count)
        return place(item->node, &item->primitive->geometry, part, origin,
                     diags);
    gf_geometry shape = {0};
    const bool added = deform(item, apply_skins, &shape, origin, diags) &&
                       place(item->node, &shape, part, origin, diags);
    gf_geometry_clear(&shape);
    return added;
}

static bool item_moves(const gf_rig_item *item)
{
    bool moves = item->node->morphs || (!item->skin && item->node->moves);
    for (size_t i = 0; item->skin && !moves && i < item->skin->count; i++)
        moves = item->skin->joints[i].node->moves;
    return moves;
}

static double count_vertices(const gf_rig *rig)
{
    double count = 0;
    for (size_t i = 0; i < rig->items.count; i++) {
        const gf_rig_item *item = &rig->items.items[i];
        count += (double)item->primitive->geometry.vertex_count *
                 (item->node->copies ? (double)item->node->copy_count : 1);
    }
    return count;
}

bool gf_rig_build_still(gf_rig *rig, bool plays, gf_model *model,
                        gf_span origin, gf_diags *diags)
{
    if (!gf_geometry_allows(count_vertices(rig), origin, diags))
        return false;
    for (size_t i = 0; i < rig->items.count; i++) {
        gf_rig_item *item = &rig->items.items[i];
        const gf_geometry *like = &item->primitive->geometry;
        const bool moves = plays && item_moves(item);
        rig->moves |= moves;
        rig->skinned |= item->skin != NULL;
        item->live = moves || item->skin;
        if (item->live)
            continue;
        /* What is blended keeps a part of its own, so that it can be sorted. */
        gf_geometry *part = gf_material_blends(like)
                                ? gf_model_new_part(model, like)
                                : gf_model_part(model, like);
        if (item->primitive->uses == 1 && !part->vertices &&
            !item->primitive->morphs.count && !item->node->copies)
            gf_model_move_to_part(part, &item->primitive->geometry,
                                  item->node->world);
        else if (!add_item(item, true, part, origin, diags))
            return false;
        if (--item->primitive->uses == 0)
            clear_primitive(item->primitive);
    }
    return true;
}

bool gf_rig_build_live(const gf_rig *rig, bool apply_skins, gf_model *model,
                       gf_span origin, gf_diags *diags)
{
    for (size_t i = 0; i < rig->items.count; i++) {
        const gf_rig_item *item = &rig->items.items[i];
        if (item->live &&
            !add_item(item, apply_skins,
                      gf_model_new_part(model, &item->primitive->geometry),
                      origin, diags))
            return false;
    }
    return true;
}
