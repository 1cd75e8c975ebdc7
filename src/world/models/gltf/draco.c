#include "world/models/gltf/draco.h"

#include "base/text.h"
#include "world/models/assimp.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHORT_INDICES = UINT16_MAX + 1 };

/* Assimp is given a file that has only the compressed bytes, and in which each
 * attribute is a set of colours, since it passes those on as they are. */
typedef struct {
    gf_gltf *gltf;
    const json_t *extension, *attributes;
    gf_gltf_bytes bytes;
    size_t index_count, vertex_count, position_id;
    struct {
        const char *name;
        size_t id, type, width;
        bool normalized;
    } sets[AI_MAX_NUMBER_OF_COLOR_SETS];
    size_t set_count;
} batch;

static void add_word(gf_text *file, size_t word)
{
    for (size_t i = 0; i < 4; i++)
        gf_text_append(file, &(char){(char)(word >> 8 * i)}, 1);
}

static void add_sets(gf_text *json, const batch *work, bool ids)
{
    gf_text_format(json, "\"attributes\":{\"POSITION\":%zu",
                   ids ? work->position_id : 1);
    for (size_t i = 0; i < work->set_count; i++)
        gf_text_format(json, ",\"COLOR_%zu\":%zu", i,
                       ids ? work->sets[i].id : i + 2);
    gf_text_add(json, "}");
}

static void write_json(gf_text *json, const batch *work)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    /* Assimp 5.2 loses indices of 32 bits. */
    const int index_type = work->vertex_count <= SHORT_INDICES
                               ? GF_GLTF_UNSIGNED_SHORT
                               : GF_GLTF_UNSIGNED_INT;
    gf_text_format(
        json,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":"
        "[0]}],\"nodes\":[{\"mesh\":0}],\"extensionsUsed\":[\"KHR_draco_mesh_"
        "compression\"],\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[{"
        "\"buffer\":0,\"byteLength\":%zu}],\"accessors\":[{\"componentType\":"
        "%d,\"count\":%zu,\"type\":\"SCALAR\"},{\"componentType\":5126,"
        "\"count\":%zu,\"type\":\"VEC3\"}",
        work->bytes.size, work->bytes.size, index_type, work->index_count,
        work->vertex_count);
    for (size_t i = 0; i < work->set_count; i++)
        gf_text_format(json,
                       ",{\"componentType\":%zu,\"count\":%zu,\"type\":\"%s\"}",
                       work->sets[i].type, work->vertex_count,
                       types[work->sets[i].width - 1]);
    gf_text_add(json, "],\"meshes\":[{\"primitives\":[{\"indices\":0,");
    add_sets(json, work, false);
    gf_text_add(json, ",\"extensions\":{\"KHR_draco_mesh_compression\":{"
                      "\"bufferView\":0,");
    add_sets(json, work, true);
    gf_text_add(json, "}}}]}]}");
    gf_text_append(json, "   ", -json->length % 4);
}

static void write_glb(gf_text *file, const batch *work)
{
    gf_text json = {0};
    write_json(&json, work);
    const size_t padding = -work->bytes.size % 4;
    gf_text_add(file, "glTF");
    add_word(file, 2);
    add_word(file, 28 + json.length + work->bytes.size + padding);
    add_word(file, json.length);
    gf_text_format(file, "JSON%s", json.bytes);
    add_word(file, work->bytes.size + padding);
    gf_text_append(file, "BIN", 4);
    gf_text_append(file, (const char *)work->bytes.bytes, work->bytes.size);
    gf_text_append(file, "\0\0\0", padding);
    gf_text_clear(&json);
}

static void copy_set(const batch *work, size_t set, const struct aiMesh *mesh,
                     gf_draco *draco)
{
    gf_gltf_values to = {NULL, mesh->mNumVertices, work->sets[set].width};
    if (!gf_gltf_allocate(work->gltf, &to))
        return;
    *GF_PUSH(&work->gltf->arena, &draco->attributes) =
        (gf_draco_attribute){work->sets[set].name, to};
    /* Assimp scales whole numbers to the range from 0 to 1. */
    const size_t type = work->sets[set].type;
    const bool whole = type != GF_GLTF_FLOAT && !work->sets[set].normalized;
    const float most = type == GF_GLTF_UNSIGNED_BYTE ? UINT8_MAX : UINT16_MAX;
    for (size_t i = 0; i < to.count * to.width; i++) {
        const struct aiColor4D from = mesh->mColors[set][i / to.width];
        const float value =
            (const float[]){from.r, from.g, from.b, from.a}[i % to.width];
        to.values[i] = whole ? roundf(value * most) : value;
        if (!isfinite(value))
            gf_gltf_fail(work->gltf, work->extension, NULL,
                         "has a value that is not a finite number");
    }
}

static bool is_whole(const batch *work, const struct aiScene *scene)
{
    const struct aiMesh *mesh = scene->mNumMeshes ? scene->mMeshes[0] : NULL;
    bool whole = mesh && 3 * (size_t)mesh->mNumFaces == work->index_count;
    for (size_t i = 0; whole && i < work->set_count; i++)
        whole = mesh->mColors[i] != NULL;
    return whole;
}

static void copy_mesh(const batch *work, const struct aiMesh *mesh,
                      gf_draco *draco)
{
    for (size_t i = 0; i < work->set_count; i++)
        copy_set(work, i, mesh, draco);
    if (draco->indices.values)
        return;
    draco->indices = (gf_gltf_values){NULL, work->index_count, 1};
    const bool allocated = gf_gltf_allocate(work->gltf, &draco->indices);
    for (size_t i = 0; allocated && i < work->index_count; i++) {
        const struct aiFace *face = &mesh->mFaces[i / 3];
        draco->indices.values[i] = (float)face->mIndices[i % 3];
    }
}

static void decode(batch *work, gf_draco *draco)
{
    gf_gltf *gltf = work->gltf;
    gf_assimp assimp;
    if (gltf->failed ||
        !gf_assimp_open(&assimp, gltf->file.span, gltf->diags)) {
        gltf->failed = true;
        return;
    }
    gf_text file = {0};
    write_glb(&file, work);
    const struct aiScene *scene = assimp.aiImportFileFromMemory(
        file.bytes, (unsigned)file.length, 0, "glb");
    if (scene && is_whole(work, scene))
        copy_mesh(work, scene->mMeshes[0], draco);
    else if (!scene && work->vertex_count > SHORT_INDICES)
        gf_gltf_fail(
            gltf, work->extension, NULL,
            "has %zu vertices, and Assimp 5.2 decodes at most %d; split "
            "the mesh, or export it without Draco compression",
            work->vertex_count, SHORT_INDICES);
    else
        gf_gltf_fail(gltf, work->extension, NULL, "cannot be decoded: %s",
                     scene ? "it does not match its accessors"
                           : assimp.aiGetErrorString());
    assimp.aiReleaseImport(scene);
    gf_text_clear(&file);
    work->set_count = 0;
}

static void add_set(batch *work, const json_t *ids, const char *name)
{
    gf_gltf *gltf = work->gltf;
    const json_t *accessor =
        gf_gltf_require(gltf, work->attributes, name, "accessors").json;
    const size_t set = work->set_count++;
    const size_t type =
        gf_gltf_size(gltf, accessor, "componentType", GF_GLTF_NONE);
    work->sets[set].name = name;
    work->sets[set].id = gf_gltf_size(gltf, ids, name, 0);
    work->sets[set].type = type;
    work->sets[set].width = gf_gltf_width(gltf, accessor);
    work->sets[set].normalized =
        gf_gltf_flag(gltf, accessor, "normalized", false);
    if (work->sets[set].width > 4 ||
        (type != GF_GLTF_FLOAT && type != GF_GLTF_UNSIGNED_BYTE &&
         type != GF_GLTF_UNSIGNED_SHORT))
        gf_gltf_fail(gltf, work->attributes, name,
                     "has a type that cannot be read with Draco compression");
}

static size_t count_of(gf_gltf *gltf, const json_t *parent, const char *key)
{
    return gf_gltf_size(gltf,
                        gf_gltf_require(gltf, parent, key, "accessors").json,
                        "count", GF_GLTF_NONE);
}

bool gf_draco_decode(gf_gltf *gltf, const json_t *primitive, gf_draco *draco)
{
    const json_t *extension = gf_gltf_object(
        gltf, primitive, "extensions/KHR_draco_mesh_compression");
    draco->gltf = gltf;
    if (!extension)
        return !gltf->failed;
    json_t *ids = gf_gltf_object(gltf, extension, "attributes");
    batch work = {.gltf = gltf,
                  .extension = extension,
                  .attributes = gf_gltf_object(gltf, primitive, "attributes")};
    work.bytes = gf_gltf_view_bytes(
        gltf,
        gf_gltf_require(gltf, extension, "bufferView", "bufferViews").json);
    work.index_count = count_of(gltf, primitive, "indices");
    work.vertex_count = count_of(gltf, work.attributes, "POSITION");
    work.position_id = gf_gltf_size(gltf, ids, "POSITION", GF_GLTF_NONE);
    for (void *at = json_object_iter(ids); at && !gltf->failed;
         at = json_object_iter_next(ids, at)) {
        /* Names that start with an underscore are an application's own. */
        if (json_object_iter_key(at)[0] != '_')
            add_set(&work, ids, json_object_iter_key(at));
        if (work.set_count == GF_COUNT(work.sets))
            decode(&work, draco);
    }
    if (work.set_count)
        decode(&work, draco);
    return !gltf->failed;
}

void gf_draco_clear(gf_draco *draco)
{
    for (size_t i = 0; i < draco->attributes.count; i++)
        free(draco->attributes.items[i].values.values);
    free(draco->indices.values);
}

bool gf_draco_take(const gf_draco *draco, const char *name, size_t least,
                   size_t most, gf_gltf_values *values)
{
    for (size_t i = 0; i < draco->attributes.count; i++) {
        const gf_gltf_values *own = &draco->attributes.items[i].values;
        if (!gf_text_equals(draco->attributes.items[i].name, name))
            continue;
        if (own->width < least || own->width > most)
            gf_gltf_fail(draco->gltf, NULL, NULL,
                         "a compressed %s has the wrong type", name);
        gf_gltf_values copy = {NULL, own->count, own->width};
        if (gf_gltf_allocate(draco->gltf, &copy)) {
            memcpy(copy.values, own->values,
                   own->count * own->width * sizeof(float));
            *values = copy;
        }
        return true;
    }
    return false;
}
