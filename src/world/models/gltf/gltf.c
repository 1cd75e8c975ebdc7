#include "world/models/gltf/gltf.h"

#include "world/models/gltf/accessor.h"
#include "world/models/gltf/animations.h"
#include "world/models/gltf/primitive.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NODE_DEPTH = 1000, MAX_PLACED = 1 << 22 };

typedef struct {
    gf_gltf *gltf;
    gf_rig *rig;
    gf_gltf_materials materials;
    const json_t *nodes;
    gf_rig_primitive **meshes; /* the primitives of each, once it is used */
    gf_skin *skins;            /* likewise */
    size_t ordered;            /* nodes so far */
    bool *placed;              /* for each node */
} reader;

static const json_t *primitives_of(gf_gltf *gltf, const json_t *mesh)
{
    const json_t *primitives = gf_gltf_array(gltf, mesh, "primitives");
    if (mesh && !primitives)
        gf_gltf_fail(gltf, mesh, "primitives", "is missing");
    return primitives;
}

static void read_weights(reader *in, const json_t *json, gf_rig_node *node)
{
    gf_gltf *gltf = in->gltf;
    const json_t *mesh = gf_gltf_follow(gltf, json, "mesh", "meshes").json;
    const json_t *primitives = primitives_of(gltf, mesh);
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const size_t count = json_array_size(gf_gltf_array(
            gltf, gf_gltf_element(gltf, primitives, i), "targets"));
        if (count > node->weight_count)
            node->weight_count = count;
    }
    gf_gltf_values room = {NULL, node->weight_count, 1};
    if (!room.count || !gf_gltf_allocate(gltf, &room))
        return;
    node->weights = room.values;
    if (!gf_gltf_numbers(gltf, json, "weights", room.count, node->weights))
        gf_gltf_numbers(gltf, mesh, "weights", room.count, node->weights);
}

static void read_node(reader *in, size_t index)
{
    gf_gltf *gltf = in->gltf;
    const json_t *json = gf_gltf_element(gltf, in->nodes, index);
    gf_rig_node *node = &in->rig->nodes[index];
    node->has_matrix =
        gf_gltf_numbers(gltf, json, "matrix", 16, (float *)node->matrix.raw);
    gf_gltf_numbers(gltf, json, "translation", 3, node->translation);
    gf_gltf_numbers(gltf, json, "rotation", 4, node->rotation);
    gf_gltf_numbers(gltf, json, "scale", 3, node->scale);
    read_weights(in, json, node);
    const json_t *children = gf_gltf_array(gltf, json, "children");
    for (size_t i = 0; !gltf->failed && i < json_array_size(children); i++) {
        const gf_gltf_item child =
            gf_gltf_follow_at(gltf, children, i, "nodes");
        if (child.json && in->rig->nodes[child.index].parent)
            gf_gltf_fail(gltf, child.json, NULL, "has two parents");
        else if (child.json)
            in->rig->nodes[child.index].parent = node;
    }
}

/* Lists a node after its ancestors. */
static void order_node(reader *in, gf_rig_node *node, bool *listed, int depth)
{
    const size_t index = (size_t)(node - in->rig->nodes);
    if (listed[index])
        return;
    if (depth == MAX_NODE_DEPTH) {
        gf_gltf_fail(in->gltf, json_array_get(in->nodes, index), NULL,
                     "is its own ancestor, or has over %d", MAX_NODE_DEPTH);
        return;
    }
    if (node->parent)
        order_node(in, node->parent, listed, depth + 1);
    if (!listed[index])
        in->rig->order[in->ordered++] = node;
    listed[index] = true;
}

static bool read_nodes(reader *in)
{
    gf_rig *rig = in->rig;
    const size_t count = json_array_size(in->nodes);
    gf_rig_add_nodes(rig, count);
    for (size_t i = 0; !in->gltf->failed && i < count; i++)
        read_node(in, i);
    bool *listed = GF_NEW_ARRAY(&in->gltf->arena, bool, count);
    for (size_t i = 0; !in->gltf->failed && i < count; i++)
        order_node(in, &rig->nodes[i], listed, 0);
    return !in->gltf->failed;
}

static const gf_skin *read_skin(reader *in, gf_gltf_item item)
{
    gf_gltf *gltf = in->gltf;
    gf_skin *skin = &in->skins[item.index];
    if (skin->joints)
        return skin;
    const json_t *joints = gf_gltf_array(gltf, item.json, "joints");
    const gf_gltf_values matrices =
        gf_gltf_read(gltf, item.json, "inverseBindMatrices", 16, 16);
    skin->count = json_array_size(joints);
    skin->joints = GF_NEW_ARRAY(&in->rig->arena, gf_joint, skin->count);
    if (!skin->count)
        gf_gltf_fail(gltf, item.json, NULL, "has no joints");
    if (matrices.values && matrices.count < skin->count)
        gf_gltf_fail(gltf, item.json, "inverseBindMatrices",
                     "has %zu matrices for %zu joints", matrices.count,
                     skin->count);
    for (size_t i = 0; !gltf->failed && i < skin->count; i++) {
        const gf_gltf_item node = gf_gltf_follow_at(gltf, joints, i, "nodes");
        gf_joint *joint = &skin->joints[i];
        *joint =
            (gf_joint){.node = node.json ? &in->rig->nodes[node.index] : NULL,
                       .inverse_bind = GLMS_MAT4_IDENTITY_INIT};
        if (matrices.values)
            memcpy(&joint->inverse_bind, &matrices.values[16 * i],
                   sizeof joint->inverse_bind);
    }
    free(matrices.values);
    return skin;
}

static gf_rig_primitive *read_mesh(reader *in, gf_gltf_item mesh)
{
    if (in->meshes[mesh.index])
        return in->meshes[mesh.index];
    gf_rig *rig = in->rig;
    const json_t *list = primitives_of(in->gltf, mesh.json);
    gf_rig_primitive *primitives =
        GF_NEW_ARRAY(&rig->arena, gf_rig_primitive, json_array_size(list));
    for (size_t i = 0; !in->gltf->failed && i < json_array_size(list); i++) {
        *GF_PUSH(&rig->arena, &rig->primitives) = &primitives[i];
        gf_gltf_read_primitive(&in->materials,
                               gf_gltf_element(in->gltf, list, i), &rig->arena,
                               &primitives[i]);
    }
    in->meshes[mesh.index] = primitives;
    return primitives;
}

static void read_copies(reader *in, const json_t *json, gf_rig_node *node)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    gf_gltf *gltf = in->gltf;
    const json_t *attributes = gf_gltf_object(
        gltf, json, "extensions/EXT_mesh_gpu_instancing/attributes");
    gf_gltf_values parts[GF_COUNT(names)];
    gf_gltf_values room = {.width = 16};
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        const size_t width = i == 1 ? 4 : 3;
        parts[i] = gf_gltf_read(gltf, attributes, names[i], width, width);
        if (parts[i].values && room.count && parts[i].count != room.count)
            gf_gltf_fail(gltf, attributes, names[i],
                         "has %zu elements for %zu instances", parts[i].count,
                         room.count);
        room.count = parts[i].values ? parts[i].count : room.count;
    }
    if (room.count && gf_gltf_allocate(gltf, &room)) {
        node->copies = (void *)room.values;
        node->copy_count = room.count;
    }
    for (size_t i = 0; i < node->copy_count; i++)
        node->copies[i] = gf_rig_compose(
            parts[0].values ? &parts[0].values[3 * i] : (float[]){0, 0, 0},
            parts[1].values ? &parts[1].values[4 * i] : (float[]){0, 0, 0, 1},
            parts[2].values ? &parts[2].values[3 * i] : (float[]){1, 1, 1});
    for (size_t i = 0; i < GF_COUNT(names); i++)
        free(parts[i].values);
}

static void check_skinned(reader *in, const json_t *node, const json_t *json,
                          const gf_rig_item *item)
{
    if (!item->primitive->influences)
        gf_gltf_fail(in->gltf, json, NULL,
                     "has no JOINTS_0, but its node has a skin");
    if (item->primitive->joints_needed > item->skin->count)
        gf_gltf_fail(in->gltf, json, NULL,
                     "uses the joint %zu, but its skin has %zu",
                     item->primitive->joints_needed - 1, item->skin->count);
    if (item->node->copy_count)
        gf_gltf_fail(in->gltf, node, NULL,
                     "has both a skin and instances, which is not supported");
}

static void place_mesh(reader *in, gf_gltf_item node)
{
    gf_gltf *gltf = in->gltf;
    const gf_gltf_item mesh = gf_gltf_follow(gltf, node.json, "mesh", "meshes");
    const gf_gltf_item skin = gf_gltf_follow(gltf, node.json, "skin", "skins");
    if (!mesh.json || gltf->failed)
        return;
    read_copies(in, node.json, &in->rig->nodes[node.index]);
    gf_rig_item item = {.node = &in->rig->nodes[node.index],
                        .skin = skin.json ? read_skin(in, skin) : NULL};
    gf_rig_primitive *primitives = read_mesh(in, mesh);
    const json_t *list = primitives_of(gltf, mesh.json);
    for (size_t i = 0; !gltf->failed && i < json_array_size(list); i++) {
        item.primitive = &primitives[i];
        if (!item.primitive->geometry.index_count)
            continue;
        if (item.skin)
            check_skinned(in, node.json, json_array_get(list, i), &item);
        item.primitive->uses++;
        *GF_PUSH(&in->rig->arena, &in->rig->items) = item;
    }
    if (in->rig->items.count > MAX_PLACED)
        gf_gltf_fail(gltf, NULL, NULL, "its nodes place over %d primitives",
                     MAX_PLACED);
}

/* `nodes` is an array of indices. */
static void place_nodes(reader *in, const json_t *nodes, int depth)
{
    gf_gltf *gltf = in->gltf;
    for (size_t i = 0; !gltf->failed && i < json_array_size(nodes); i++) {
        const gf_gltf_item node = gf_gltf_follow_at(gltf, nodes, i, "nodes");
        if (!node.json)
            return;
        if (in->placed[node.index])
            gf_gltf_fail(gltf, node.json, NULL, "is in the scene twice");
        if (depth == MAX_NODE_DEPTH)
            gf_gltf_fail(gltf, node.json, NULL, "has over %d ancestors",
                         MAX_NODE_DEPTH - 1);
        in->placed[node.index] = true;
        if (!gf_gltf_flag(gltf, node.json,
                          "extensions/KHR_node_visibility/visible", true))
            continue;
        place_mesh(in, node);
        place_nodes(in, gf_gltf_array(gltf, node.json, "children"), depth + 1);
    }
}

static const json_t *default_scene(gf_gltf *gltf)
{
    const json_t *scene =
        gf_gltf_follow(gltf, gltf->root, "scene", "scenes").json;
    if (scene || gltf->failed)
        return scene;
    if (!gf_gltf_count(gltf, "scenes"))
        gf_gltf_fail(gltf, NULL, NULL, "it has no scene");
    return gf_gltf_element(gltf, gf_gltf_array(gltf, gltf->root, "scenes"), 0);
}

bool gf_gltf_read_rig(gf_gltf *gltf, const gf_mesh *mesh,
                      gf_model_assets *assets, gf_rig *rig)
{
    reader in = {
        .gltf = gltf,
        .rig = rig,
        .materials = {.gltf = gltf, .assets = assets},
        .nodes = gf_gltf_array(gltf, gltf->root, "nodes"),
        .meshes = GF_NEW_ARRAY(&gltf->arena, gf_rig_primitive *,
                               gf_gltf_count(gltf, "meshes")),
        .skins =
            GF_NEW_ARRAY(&rig->arena, gf_skin, gf_gltf_count(gltf, "skins")),
        .placed =
            GF_NEW_ARRAY(&gltf->arena, bool, gf_gltf_count(gltf, "nodes")),
    };
    if (!read_nodes(&in))
        return false;
    place_nodes(&in, gf_gltf_array(gltf, default_scene(gltf), "nodes"), 0);
    return !gltf->failed && gf_gltf_read_animations(gltf, mesh, rig);
}
