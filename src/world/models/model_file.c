#include "world/models/model_file.h"

#include "base/path.h"
#include "base/text.h"
#include "image/srgb.h"
#include "image/test_card.h"
#include "world/models/assimp.h"
#include "world/textures/texture_files.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NODE_DEPTH = 1000, PLACEHOLDER_SIDE = 256 };

typedef struct {
    const gf_scene *scene;
    gf_file_ref file;
    gf_assimp assimp;
    bool gltf;
    gf_model *model;
    gf_model_textures *textures;
    gf_strings texture_names; /* one for each of `textures` */
    gf_diags *diags;
} reader;

static bool fail(const reader *in, const char *reason)
{
    gf_assimp_fail(in->file, reason, in->diags);
    return false;
}

/* An embedded image is named "*" and its index. */
static bool decode_embedded(const reader *in, const char *name, gf_image *image)
{
    const struct aiScene *scene = in->assimp.scene;
    unsigned long index = strtoul(name + 1, NULL, 10);
    if (index >= scene->mNumTextures || scene->mTextures[index]->mHeight != 0)
        return fail(in, "an embedded texture is not a PNG or a JPEG");
    const struct aiTexture *texture = scene->mTextures[index];
    return gf_texture_decode_still((const uint8_t *)texture->pcData,
                                   texture->mWidth, in->file, in->gltf, image,
                                   in->diags);
}

static bool decode_beside(const reader *in, const char *name, gf_image *image)
{
    const char *path =
        gf_assimp_side_file(in->scene->inputs, in->file.path, name);
    if (in->scene->placeholders && !gf_file_exists(path)) {
        if (!gf_image_create(image, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE,
                             GF_PIXEL_RGBA8, in->file.span, in->diags))
            return false;
        gf_test_card(image, (int)in->textures->count);
        return true;
    }
    gf_blob blob;
    if (!gf_inputs_blob(in->scene->inputs, path, in->file.span, &blob,
                        in->diags)) {
        gf_hint(in->diags, "'%s' names it as a texture", in->file.path);
        return false;
    }
    /* glTF says that an image's colour profile must be ignored. */
    bool decoded = gf_texture_decode_still(blob.bytes, blob.size,
                                           (gf_file_ref){path, in->file.span},
                                           in->gltf, image, in->diags);
    gf_blob_clear(&blob);
    return decoded;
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
                         const gf_base_texture **texture)
{
    struct aiString name;
    *texture = NULL;
    if (in->assimp.aiGetMaterialString(material, _AI_MATKEY_TEXTURE_BASE,
                                       aiTextureType_DIFFUSE, 0,
                                       &name) != aiReturn_SUCCESS ||
        name.length == 0)
        return true;
    const gf_mtl_map *options = find_options(in, material);
    const bool clamped = options && options->clamped;
    for (size_t i = 0; i < in->texture_names.count; i++) {
        *texture = &in->textures->items[i];
        if (gf_text_equals(in->texture_names.items[i], name.data) &&
            (*texture)->clamped == clamped)
            return true;
    }
    gf_arena *arena = &in->scene->inputs->arena;
    gf_base_texture *fresh = &in->textures->items[in->textures->count++];
    *GF_PUSH(arena, &in->texture_names) =
        gf_arena_copy(arena, name.data, name.length);
    fresh->clamped = clamped;
    *texture = fresh;
    return (name.data[0] == '*' ? decode_embedded
                                : decode_beside)(in, name.data, &fresh->image);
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

/* The set of texture coordinates that the base texture uses; or NULL. */
static const struct aiVector3D *find_uvs(const reader *in,
                                         const struct aiMesh *mesh)
{
    float set = 0;
    unsigned one = 1;
    in->assimp.aiGetMaterialFloatArray(
        in->assimp.scene->mMaterials[mesh->mMaterialIndex],
        AI_MATKEY_UVWSRC_DIFFUSE(0), &set, &one);
    return mesh->mTextureCoords[set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS
                                    ? (size_t)set
                                    : 0];
}

/* Applies KHR_texture_transform. Assimp's importer restates it about another
 * origin, which its own TransformUVCoords step then gets wrong, so this goes
 * back to the file's offset, in glTF's coordinates with v downwards. */
static void transform_uvs(const reader *in, const struct aiMaterial *material,
                          gf_geometry *geometry)
{
    float given[5]; /* a struct aiUVTransform */
    unsigned count = GF_COUNT(given);
    if (!in->gltf ||
        in->assimp.aiGetMaterialFloatArray(material,
                                           AI_MATKEY_UVTRANSFORM_DIFFUSE(0),
                                           given, &count) != aiReturn_SUCCESS ||
        count != GF_COUNT(given))
        return;
    double scale_u = given[2], scale_v = given[3], angle = -given[4];
    double cosine = cos(angle), sine = sin(angle);
    double offset_u = given[0] - scale_u * (sine - cosine + 1) / 2;
    double offset_v =
        scale_v * (sine + cosine - 1) / 2 + 1 - scale_v - given[1];
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        float *uv = geometry->vertices[i].uv;
        double u = uv[0] * scale_u, v = (1 - uv[1]) * scale_v;
        uv[0] = (float)(offset_u + cosine * u + sine * v);
        uv[1] = (float)(1 - (offset_v - sine * u + cosine * v));
    }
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
    const struct aiVector3D *uvs = find_uvs(in, mesh);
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
        if (colors) {
            const float own[4] = {colors[i].r, colors[i].g, colors[i].b,
                                  colors[i].a};
            for (size_t j = 0; j < 4; j++)
                shown[j] = color[j] * own[j];
            if (in->gltf)
                encode_srgb(shown);
        }
        memcpy(vertex->color, shown, sizeof shown);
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
    if (!find_texture(in, material, &geometry->texture))
        return false;
    find_color(in, material, geometry->texture != NULL, color);
    if (!gf_geometry_reserve(geometry, mesh->mNumVertices, (double)index_count,
                             in->file.span, in->diags) ||
        !add_vertices(in, mesh, color, geometry))
        return false;
    add_faces(mesh, geometry);
    transform_uvs(in, material, geometry);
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

bool gf_model_read(const gf_scene *scene, gf_file_ref file, gf_model *model,
                   gf_model_textures *textures, gf_diags *diags)
{
    reader in = {
        .scene = scene,
        .file = file,
        .gltf = gf_path_has_extension(file.path, ".gltf") ||
                gf_path_has_extension(file.path, ".glb"),
        .model = model,
        .textures = textures,
        .diags = diags,
    };
    if (!gf_assimp_import(&in.assimp, scene, file, diags))
        return false;
    const struct aiScene *imported = in.assimp.scene;
    textures->items = gf_memory_require(
        calloc(imported->mNumMaterials + 1, sizeof *textures->items));
    bool read = !imported->mRootNode ||
                add_node(&in, imported->mRootNode, GLMS_MAT4_IDENTITY, 0);
    in.assimp.aiReleaseImport(imported);
    return read && (gf_model_vertex_count(model) > 0 ||
                    fail(&in, "it has no geometry"));
}

void gf_model_textures_clear(gf_model_textures *textures)
{
    for (size_t i = 0; i < textures->count; i++)
        gf_image_clear(&textures->items[i].image);
    free(textures->items);
    *textures = (gf_model_textures){0};
}
