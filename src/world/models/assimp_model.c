#include "world/models/assimp_model.h"

#include "base/path.h"
#include "base/text.h"
#include "image/srgb.h"
#include "world/models/assimp.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NODE_DEPTH = 1000 };

typedef struct {
    const char *name;
    bool data;
    const gf_base_texture *texture;
} known_texture;

typedef struct {
    gf_model_assets *assets;
    gf_file_ref file;
    gf_assimp assimp;
    bool gltf; /* version 1 */
    gf_model *model;
    GF_LIST(known_texture) textures;
    const gf_material **materials; /* each once it is needed */
    gf_diags *diags;
} reader;

static bool fail(const reader *in, const char *reason)
{
    gf_model_fail(in->file, reason, in->diags);
    return false;
}

/* An embedded image is named "*" and its index. */
static gf_base_texture *read_texture(const reader *in, const char *name,
                                     bool data)
{
    if (name[0] != '*')
        return gf_model_assets_read(in->assets, name, data, in->diags);
    const struct aiScene *scene = in->assimp.scene;
    unsigned long index = strtoul(name + 1, NULL, 10);
    if (index >= scene->mNumTextures || scene->mTextures[index]->mHeight != 0) {
        fail(in, "an embedded texture is not a PNG or a JPEG");
        return NULL;
    }
    const struct aiTexture *texture = scene->mTextures[index];
    return gf_model_assets_decode(in->assets, (const uint8_t *)texture->pcData,
                                  texture->mWidth, data, in->diags);
}

static const gf_mtl_map *find_options(const reader *in,
                                      const struct aiMaterial *material)
{
    struct aiString name = {0};
    in->assimp.aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    return gf_mtl_find(&in->assimp.maps, name.data);
}

/* Leaves `*texture` NULL for a material that has none. */
static bool find_texture(reader *in, const struct aiMaterial *material,
                         enum aiTextureType type,
                         const gf_base_texture **texture)
{
    struct aiString name;
    *texture = NULL;
    if (in->assimp.aiGetMaterialString(material, _AI_MATKEY_TEXTURE_BASE, type,
                                       0, &name) != aiReturn_SUCCESS ||
        name.length == 0)
        return true;
    const gf_mtl_map *options = find_options(in, material);
    const bool clamped = options && options->clamped;
    const bool data = in->gltf || (type != aiTextureType_DIFFUSE &&
                                   type != aiTextureType_EMISSIVE);
    for (size_t i = 0; i < in->textures.count; i++) {
        const known_texture *known = &in->textures.items[i];
        *texture = known->texture;
        if (gf_text_equals(known->name, name.data) && known->data == data &&
            known->texture->clamped == clamped)
            return true;
    }
    gf_base_texture *fresh = read_texture(in, name.data, data);
    if (!fresh)
        return false;
    fresh->clamped = clamped;
    *texture = fresh;
    gf_arena *arena = &in->assets->arena;
    *GF_PUSH(arena, &in->textures) = (known_texture){
        gf_arena_copy(arena, name.data, name.length), data, fresh};
    return true;
}

static void apply_map_options(const gf_mtl_map *options, gf_geometry *geometry)
{
    for (size_t i = 0; options && i < geometry->vertex_count; i++) {
        float *uv = geometry->vertices[i].uv;
        for (size_t axis = 0; axis < 2; axis++)
            uv[axis] = uv[axis] * options->scale[axis] + options->offset[axis];
    }
}

/* Assimp makes up a grey material where a file has none. In an OBJ, a texture
 * takes the place of the colour; in glTF the two multiply. */
static void find_color(const reader *in, const struct aiMaterial *material,
                       bool textured, float color[4])
{
    struct aiString name = {0};
    unsigned count = 3, one = 1;
    in->assimp.aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    bool is_obj = gf_path_has_extension(in->file.path, ".obj");
    if (in->gltf || (is_obj && !textured &&
                     !gf_text_equals(name.data, AI_DEFAULT_MATERIAL_NAME)))
        in->assimp.aiGetMaterialFloatArray(material, AI_MATKEY_COLOR_DIFFUSE,
                                           color, &count);
    in->assimp.aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &color[3],
                                       &one);
}

static void read_factor(const reader *in, const struct aiMaterial *from,
                        const char *key, size_t factor, gf_material *to)
{
    unsigned count = (unsigned)gf_material_factors[factor].count;
    in->assimp.aiGetMaterialFloatArray(from, key, 0, 0, to->factors[factor],
                                       &count);
}

/* Returns NULL on failure. */
static const gf_material *
read_material(reader *in, const struct aiMaterial *from, const float color[4])
{
    static const enum aiTextureType types[] = {
        [GF_MAP_SHOWN] = aiTextureType_DIFFUSE,
        [GF_MAP_BASE_COLOR] = aiTextureType_DIFFUSE,
        [GF_MAP_NORMAL] = aiTextureType_NORMALS,
        [GF_MAP_EMISSIVE] = aiTextureType_EMISSIVE,
        [GF_MAP_SPECULAR] = aiTextureType_SPECULAR,
        [GF_MAP_HEIGHT] = aiTextureType_HEIGHT};
    gf_material *material = gf_model_assets_material(in->assets);
    for (size_t i = 0; i < GF_COUNT(types); i++) {
        const gf_base_texture *texture = NULL;
        if (in->assets->wanted_maps[i] &&
            !find_texture(in, from, types[i], &texture))
            return NULL;
        material->maps[i] = gf_material_plain_map(texture);
    }
    memcpy(material->factors[GF_FACTOR_BASE_COLOR], color, sizeof(float[4]));
    read_factor(in, from, "$clr.emissive", GF_FACTOR_EMISSIVE, material);
    read_factor(in, from, "$clr.specular", GF_FACTOR_SPECULAR_COLOR, material);
    read_factor(in, from, "$mat.shininess", GF_FACTOR_SHININESS, material);
    return material;
}

/* glTF's colours are linear; a scene's are as a screen shows them. */
static void encode_srgb(float color[4])
{
    for (size_t i = 0; i < 3; i++)
        color[i] = (float)gf_srgb_from_linear(color[i]);
}

static vec3s vec3_from(struct aiVector3D v)
{
    return (vec3s){{v.x, v.y, v.z}};
}

static bool add_vertices(const reader *in, const struct aiMesh *mesh,
                         const float color[4], gf_geometry *geometry)
{
    const struct aiVector3D *uvs = mesh->mTextureCoords[0];
    const struct aiColor4D *colors = mesh->mColors[0];
    float shown[4] = {color[0], color[1], color[2], color[3]};
    if (in->gltf)
        encode_srgb(shown);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vec3s position = vec3_from(mesh->mVertices[i]);
        if (!isfinite(position.x + position.y + position.z))
            return fail(in, "a position is not a finite number");
        gf_vertex *vertex = gf_geometry_add_vertex(
            geometry, position,
            mesh->mNormals ? gf_vec3_unit(vec3_from(mesh->mNormals[i]))
                           : GLMS_VEC3_ZERO,
            uvs ? uvs[i].x : 0, uvs ? uvs[i].y : 0);
        float own[4] = {1, 1, 1, 1};
        if (colors) {
            memcpy(own, &colors[i], sizeof own);
            for (size_t j = 0; j < 4; j++)
                shown[j] = color[j] * own[j];
            if (in->gltf)
                encode_srgb(shown);
        }
        memcpy(vertex->color, shown, sizeof shown);
        if (geometry->material)
            memcpy(vertex->data, own, sizeof own);
    }
    return true;
}

static unsigned corners_of(gf_primitive primitive)
{
    return primitive == GF_PRIMITIVE_TRIANGLES ? 3
           : primitive == GF_PRIMITIVE_LINES   ? 2
                                               : 1;
}

/* A mesh with no faces at all is a cloud of points. */
static size_t count_indices(const struct aiMesh *mesh, unsigned corners)
{
    size_t count =
        mesh->mNumFaces == 0 && corners == 1 ? mesh->mNumVertices : 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        count += mesh->mFaces[i].mNumIndices == corners ? corners : 0;
    return count;
}

static void add_faces(const struct aiMesh *mesh, gf_geometry *geometry)
{
    unsigned corners = corners_of(geometry->primitive);
    for (unsigned i = 0; mesh->mNumFaces == 0 && i < mesh->mNumVertices; i++)
        geometry->indices[geometry->index_count++] = i;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned j = 0; face->mNumIndices == corners && j < corners; j++)
            geometry->indices[geometry->index_count++] = face->mIndices[j];
    }
}

/* Many STL files give every normal as zero. */
static bool has_normals(const gf_geometry *geometry)
{
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        if (glms_vec3_norm2(gf_vec3_load(geometry->vertices[i].normal)) > 0)
            return true;
    }
    return false;
}

/* Fills an empty geometry with those faces that are of its primitive. */
static bool convert_mesh(reader *in, const struct aiMesh *mesh,
                         size_t index_count, gf_geometry *geometry)
{
    const struct aiMaterial *material =
        in->assimp.scene->mMaterials[mesh->mMaterialIndex];
    float color[4] = {1, 1, 1, 1};
    if (!find_texture(in, material, aiTextureType_DIFFUSE, &geometry->texture))
        return false;
    find_color(in, material, geometry->texture != NULL, color);
    /* Parts are drawn one by one, so only a scene that can tell materials apart
     * gets a part for each. */
    const gf_material **own = &in->materials[mesh->mMaterialIndex];
    if (in->assets->wants_materials && !*own &&
        !(*own = read_material(in, material, color)))
        return false;
    geometry->material = *own;
    if (!gf_geometry_reserve(geometry, mesh->mNumVertices, (double)index_count,
                             in->file.span, in->diags) ||
        !add_vertices(in, mesh, color, geometry))
        return false;
    add_faces(mesh, geometry);
    apply_map_options(find_options(in, material), geometry);
    if (!has_normals(geometry))
        gf_geometry_find_normals(geometry);
    gf_geometry_find_tangents(geometry);
    return true;
}

static bool add_mesh(reader *in, unsigned index, mat4s matrix)
{
    if (index >= in->assimp.scene->mNumMeshes)
        return fail(in, "a node names a mesh that is not there");
    const struct aiMesh *mesh = in->assimp.scene->mMeshes[index];
    bool added = true;
    for (gf_primitive primitive = GF_PRIMITIVE_TRIANGLES;
         added && primitive <= GF_PRIMITIVE_POINTS; primitive++) {
        size_t index_count = count_indices(mesh, corners_of(primitive));
        gf_geometry geometry = {.primitive = primitive};
        added = index_count == 0 ||
                (convert_mesh(in, mesh, index_count, &geometry) &&
                 gf_model_absorb(in->model, &geometry, matrix, in->file.span,
                                 in->diags));
        gf_geometry_clear(&geometry);
    }
    return added;
}

static bool add_node(reader *in, const struct aiNode *node, mat4s above,
                     int depth)
{
    mat4s by_rows;
    _Static_assert(sizeof by_rows == sizeof node->mTransformation,
                   "Assimp must use floats");
    memcpy(&by_rows, &node->mTransformation, sizeof by_rows);
    mat4s matrix = glms_mat4_mul(above, glms_mat4_transpose(by_rows));
    if (depth == MAX_NODE_DEPTH)
        return fail(in, "its nodes are nested too deeply");
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (!add_mesh(in, node->mMeshes[i], matrix))
            return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        if (!add_node(in, node->mChildren[i], matrix, depth + 1))
            return false;
    }
    return true;
}

bool gf_assimp_read_model(gf_model_assets *assets, gf_blob contents, bool gltf,
                          gf_model *model, gf_diags *diags)
{
    reader in = {.assets = assets,
                 .file = assets->file,
                 .gltf = gltf,
                 .model = model,
                 .diags = diags};
    if (!gf_assimp_import(&in.assimp, assets->scene, in.file, contents, diags))
        return false;
    const struct aiScene *imported = in.assimp.scene;
    in.materials = GF_NEW_ARRAY(&assets->arena, const gf_material *,
                                imported->mNumMaterials);
    const bool read = !imported->mRootNode ||
                      add_node(&in, imported->mRootNode, GLMS_MAT4_IDENTITY, 0);
    in.assimp.aiReleaseImport(imported);
    return read;
}
