#include "world/models/gltf/materials.h"

#include "base/text.h"
#include "world/models/gltf/accessor.h"

#include <math.h>
#include <string.h>

#define SPECULAR_GLOSSINESS "extensions/KHR_materials_pbrSpecularGlossiness"

/* OpenGL's numbers, which glTF uses. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

static gf_wrap read_wrap(gf_gltf *gltf, const json_t *sampler, const char *key)
{
    const size_t wrap = gf_gltf_size(gltf, sampler, key, REPEAT);
    if (wrap != REPEAT && wrap != CLAMP_TO_EDGE && wrap != MIRRORED_REPEAT)
        gf_gltf_fail(gltf, sampler, key, "cannot be %zu", wrap);
    return wrap == REPEAT          ? GF_WRAP_REPEAT
           : wrap == CLAMP_TO_EDGE ? GF_WRAP_CLAMP
                                   : GF_WRAP_MIRROR;
}

static gf_sampling read_sampler(gf_gltf *gltf, const json_t *sampler)
{
    const size_t magnify = gf_gltf_size(gltf, sampler, "magFilter", LINEAR);
    const size_t minify =
        gf_gltf_size(gltf, sampler, "minFilter", LINEAR_MIPMAP_LINEAR);
    const bool mipmaps =
        minify >= NEAREST_MIPMAP_NEAREST && minify <= LINEAR_MIPMAP_LINEAR;
    if (magnify != NEAREST && magnify != LINEAR)
        gf_gltf_fail(gltf, sampler, "magFilter", "cannot be %zu", magnify);
    if (minify != NEAREST && minify != LINEAR && !mipmaps)
        gf_gltf_fail(gltf, sampler, "minFilter", "cannot be %zu", minify);
    return (gf_sampling){
        .filter = mipmaps ? GF_FILTER_MIPMAP : GF_FILTER_LINEAR,
        .wrap = read_wrap(gltf, sampler, "wrapS"),
        .has_wrap_v = true,
        .wrap_v = read_wrap(gltf, sampler, "wrapT"),
        .nearest_magnify = magnify == NEAREST,
        .nearest_minify = minify == NEAREST ||
                          minify == NEAREST_MIPMAP_NEAREST ||
                          minify == NEAREST_MIPMAP_LINEAR,
        .nearest_level =
            minify == NEAREST_MIPMAP_NEAREST || minify == LINEAR_MIPMAP_NEAREST,
    };
}

/* glTF says that an image's colour profile must be ignored. */
static const gf_base_texture *decode_image(gf_gltf_materials *known,
                                           gf_gltf_item image)
{
    gf_gltf *gltf = known->gltf;
    const char *uri = gf_gltf_text(gltf, image.json, "uri");
    if (uri && !gf_text_starts(uri, "data:"))
        return gf_model_assets_read(known->assets, uri, true, gltf->diags);
    const gf_gltf_bytes bytes =
        uri ? gf_gltf_data_uri(gltf, image.json)
            : gf_gltf_view_bytes(
                  gltf,
                  gf_gltf_require(gltf, image.json, "bufferView", "bufferViews")
                      .json);
    if (gltf->failed)
        return NULL;
    const gf_base_texture *texture = gf_model_assets_decode(
        known->assets, bytes.bytes, bytes.size, true, gltf->diags);
    if (!texture)
        gf_hint(gltf->diags, "that is images[%zu] in the model", image.index);
    return texture;
}

/* Returns NULL after a fault, or for a texture that has no image. */
static const gf_base_texture *read_image(gf_gltf_materials *known,
                                         const json_t *texture, bool opaque)
{
    gf_gltf *gltf = known->gltf;
    gf_gltf_item image = gf_gltf_follow(gltf, texture, "source", "images");
    if (!image.json)
        image = gf_gltf_follow(gltf, texture,
                               "extensions/EXT_texture_webp/source", "images");
    if (!image.json || gltf->failed) {
        gf_gltf_fail(gltf, texture, "source", "is missing");
        return NULL;
    }
    const gf_base_texture **forms = &known->images[2 * image.index];
    if (!forms[0])
        forms[0] = decode_image(known, image);
    if (forms[0] && opaque && !forms[1])
        forms[1] = gf_model_assets_opaque(known->assets, forms[0], gltf->diags);
    gltf->failed |= !forms[opaque];
    return forms[opaque];
}

static gf_uv_source read_uv_source(gf_gltf *gltf, const json_t *info)
{
    const json_t *extension =
        gf_gltf_object(gltf, info, "extensions/KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gf_gltf_numbers(gltf, extension, "offset", 2, offset);
    gf_gltf_numbers(gltf, extension, "scale", 2, scale);
    const double angle = gf_gltf_number(gltf, extension, "rotation", 0);
    const double cosine = cos(angle), sine = sin(angle);
    return (gf_uv_source){
        .set = gf_gltf_size(gltf, extension, "texCoord",
                            gf_gltf_size(gltf, info, "texCoord", 0)),
        .transform = {{cosine * scale[0], sine * scale[1], offset[0],
                       sine * scale[0], -cosine * scale[1], 1.0 - offset[1]}}};
}

/* Finds what leads from coordinates that have had `baked` to those of `own`. */
static bool relate(const gf_uv_transform *baked, const gf_uv_transform *own,
                   float result[3][3])
{
    const double *a = baked->m, *b = own->m;
    bool same = true;
    for (size_t i = 0; i < GF_COUNT(own->m); i++)
        same &= a[i] == b[i];
    const double determinant = a[0] * a[4] - a[1] * a[3];
    if (same || determinant == 0)
        return same;
    for (size_t row = 0; row < 2; row++, b += 3) {
        const double u = (b[0] * a[4] - b[1] * a[3]) / determinant;
        const double v = (b[1] * a[0] - b[0] * a[1]) / determinant;
        result[0][row] = (float)u;
        result[1][row] = (float)v;
        result[2][row] = (float)(b[2] - u * a[2] - v * a[5]);
    }
    return true;
}

/* The base colour's set of coordinates becomes `uv`, or else set 0 does. Each
 * of the two is stored with the transform of the first texture that uses it, so
 * that most shaders need apply none. */
static void choose_uvs(gf_gltf *gltf, const json_t *const *infos,
                       gf_uv_source uvs[2])
{
    uvs[0] = read_uv_source(gltf, infos[GF_MAP_BASE_COLOR]);
    uvs[1] = read_uv_source(gltf, NULL);
    uvs[1].set = uvs[0].set == 0;
    bool taken[2] = {false, false};
    for (size_t i = GF_MAP_BASE_COLOR; i < GF_MAP_COUNT; i++) {
        const gf_uv_source own = read_uv_source(gltf, infos[i]);
        const size_t slot = own.set != uvs[0].set;
        if (infos[i] && !taken[slot]) {
            uvs[slot] = own;
            taken[slot] = true;
        }
    }
}

static void read_map(gf_gltf_materials *known, const json_t *info, bool opaque,
                     gf_uv_source uvs[2], gf_material_map *map)
{
    gf_gltf *gltf = known->gltf;
    const json_t *texture =
        gf_gltf_require(gltf, info, "index", "textures").json;
    map->texture = read_image(known, texture, opaque);
    map->sampling = read_sampler(
        gltf, gf_gltf_follow(gltf, texture, "sampler", "samplers").json);
    const gf_uv_source own = read_uv_source(gltf, info);
    map->uv_set = own.set != uvs[0].set;
    gf_uv_source *stored = &uvs[map->uv_set];
    if (own.set == stored->set &&
        relate(&stored->transform, &own.transform, map->uv_transform))
        stored->needed = true;
    else
        map->uv_set = -1;
}

static void read_maps(gf_gltf_materials *known, const json_t *json,
                      gf_material *material, gf_uv_source uvs[2])
{
    gf_gltf *gltf = known->gltf;
    const json_t *infos[GF_MAP_COUNT] = {0};
    for (size_t i = 0; i < GF_MAP_COUNT; i++) {
        if (gf_material_maps[i].gltf)
            infos[i] = gf_gltf_object(gltf, json, gf_material_maps[i].gltf);
    }
    if (gf_gltf_object(gltf, json, SPECULAR_GLOSSINESS))
        infos[GF_MAP_BASE_COLOR] =
            gf_gltf_object(gltf, json, SPECULAR_GLOSSINESS "/diffuseTexture");
    infos[GF_MAP_SHOWN] = infos[GF_MAP_BASE_COLOR];
    choose_uvs(gltf, infos, uvs);
    const bool opaque =
        material->factors[GF_FACTOR_ALPHA_MODE][0] == GF_ALPHA_MODE_OPAQUE;
    for (size_t i = 0; !gltf->failed && i < GF_MAP_COUNT; i++) {
        if (infos[i] && known->assets->wanted_maps[i])
            read_map(known, infos[i], opaque && i == GF_MAP_SHOWN, uvs,
                     &material->maps[i]);
    }
}

static void read_factors(gf_gltf *gltf, const json_t *json,
                         gf_material *material)
{
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    float(*factors)[4] = material->factors;
    for (size_t i = 0; i < GF_FACTOR_COUNT; i++) {
        const gf_material_factor_row *row = &gf_material_factors[i];
        if (row->gltf && row->count == 1)
            factors[i][0] = gf_gltf_number(gltf, json, row->gltf, *factors[i]);
        else if (row->gltf)
            gf_gltf_numbers(gltf, json, row->gltf, (size_t)row->count,
                            factors[i]);
    }
    const json_t *older = gf_gltf_object(gltf, json, SPECULAR_GLOSSINESS);
    if (older)
        memcpy(factors[GF_FACTOR_BASE_COLOR],
               gf_material_factors[GF_FACTOR_BASE_COLOR].fallback,
               sizeof *factors);
    gf_gltf_numbers(gltf, older, "diffuseFactor", 4,
                    factors[GF_FACTOR_BASE_COLOR]);
    gf_gltf_numbers(gltf, older, "specularFactor", 3,
                    factors[GF_FACTOR_SPECULAR_COLOR]);

    const int mode = gf_gltf_choice(gltf, json, "alphaMode", modes);
    factors[GF_FACTOR_ALPHA_MODE][0] = (float)mode;
    if (mode == GF_ALPHA_MODE_MASK)
        factors[GF_FACTOR_ALPHA_CUTOFF][0] =
            gf_gltf_number(gltf, json, "alphaCutoff", 0.5F);
    factors[GF_FACTOR_DOUBLE_SIDED][0] =
        gf_gltf_flag(gltf, json, "doubleSided", false);
    factors[GF_FACTOR_UNLIT][0] =
        gf_gltf_object(gltf, json, "extensions/KHR_materials_unlit") ? 1 : 0;
}

const gf_gltf_material *gf_gltf_material_of(gf_gltf_materials *known,
                                            const json_t *primitive)
{
    gf_gltf *gltf = known->gltf;
    const size_t count = gf_gltf_count(gltf, "materials");
    if (!known->materials) {
        known->materials =
            GF_NEW_ARRAY(&gltf->arena, gf_gltf_material, count + 1);
        known->images = GF_NEW_ARRAY(&gltf->arena, const gf_base_texture *,
                                     2 * gf_gltf_count(gltf, "images"));
    }
    const gf_gltf_item item =
        gf_gltf_follow(gltf, primitive, "material", "materials");
    gf_gltf_material *found = &known->materials[item.json ? item.index : count];
    if (!found->material) {
        gf_material *material = gf_model_assets_material(known->assets);
        material->gltf = true;
        read_factors(gltf, item.json, material);
        read_maps(known, item.json, material, found->uvs);
        found->material = material;
    }
    return gltf->failed ? NULL : found;
}
