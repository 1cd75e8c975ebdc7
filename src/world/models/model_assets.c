#include "world/models/model_assets.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"
#include "image/test_card.h"
#include "world/textures/texture_files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { PLACEHOLDER_SIDE = 256 };

static void note_uniform(gf_model_assets *assets, const gf_uniform *uniform)
{
    gf_material_property property = uniform->property;
    if (uniform->image.kind == GF_IMAGE_MESH_TEXTURE)
        property = uniform->image.property;
    else if (uniform->kind != GF_UNIFORM_BINDING ||
             uniform->binding != GF_BIND_MATERIAL)
        return;
    if (property.kind != GF_PROPERTY_FACTOR)
        assets->wanted_maps[property.index] = true;
    assets->wants_materials |=
        property.kind == GF_PROPERTY_FACTOR || property.index != GF_MAP_SHOWN;
}

static bool is_built_in(const gf_uniform *uniform)
{
    return uniform->span.source &&
           gf_text_starts(uniform->span.source->path, GF_BUILTIN);
}

void gf_model_assets_init(gf_model_assets *assets, const gf_scene *scene,
                          gf_file_ref file, bool gltf)
{
    *assets = (gf_model_assets){
        .scene = scene, .file = file, .wanted_maps[GF_MAP_SHOWN] = true};
    for (size_t p = 0; p < scene->passes.count; p++) {
        const gf_pass *pass = &scene->passes.items[p];
        for (size_t d = 0; d < pass->draws.count; d++) {
            const gf_uniforms *uniforms = &pass->draws.items[d].uniforms;
            for (size_t u = 0; u < uniforms->count; u++) {
                if (gltf || !is_built_in(&uniforms->items[u]))
                    note_uniform(assets, &uniforms->items[u]);
            }
        }
    }
}

void gf_model_assets_clear(gf_model_assets *assets)
{
    for (size_t i = 0; i < assets->textures.count; i++)
        gf_image_clear(&assets->textures.items[i]->image);
    gf_arena_clear(&assets->arena);
    *assets = (gf_model_assets){0};
}

gf_material *gf_model_assets_material(gf_model_assets *assets)
{
    gf_material *material = GF_NEW(&assets->arena, gf_material);
    gf_material_init(material);
    return material;
}

static gf_base_texture *new_texture(gf_model_assets *assets)
{
    gf_base_texture *texture = GF_NEW(&assets->arena, gf_base_texture);
    *GF_PUSH(&assets->arena, &assets->textures) = texture;
    return texture;
}

gf_base_texture *gf_model_assets_read(gf_model_assets *assets, const char *name,
                                      bool data, gf_diags *diags)
{
    const gf_scene *scene = assets->scene;
    const gf_file_ref file = {
        gf_model_side_file(scene->inputs, assets->file.path, name),
        assets->file.span};
    gf_base_texture *texture = new_texture(assets);
    if (scene->placeholders && !gf_file_exists(file.path)) {
        if (!gf_image_create(&texture->image, PLACEHOLDER_SIDE,
                             PLACEHOLDER_SIDE, GF_PIXEL_RGBA8, file.span,
                             diags))
            return NULL;
        gf_test_card(&texture->image, (int)assets->textures.count);
        return texture;
    }
    gf_blob blob;
    if (!gf_inputs_blob(scene->inputs, file.path, file.span, &blob, diags)) {
        gf_hint(diags, "'%s' names it as a texture", assets->file.path);
        return NULL;
    }
    const bool decoded = gf_texture_decode_still(blob.bytes, blob.size, file,
                                                 data, &texture->image, diags);
    gf_blob_clear(&blob);
    return decoded ? texture : NULL;
}

gf_base_texture *gf_model_assets_decode(gf_model_assets *assets,
                                        const uint8_t *bytes, size_t size,
                                        bool data, gf_diags *diags)
{
    gf_base_texture *texture = new_texture(assets);
    return gf_texture_decode_still(bytes, size, assets->file, data,
                                   &texture->image, diags)
               ? texture
               : NULL;
}

const gf_base_texture *gf_model_assets_opaque(gf_model_assets *assets,
                                              const gf_base_texture *texture,
                                              gf_diags *diags)
{
    const gf_image *from = &texture->image;
    if (from->opaque)
        return texture;
    gf_base_texture *copy = new_texture(assets);
    if (!gf_image_create(&copy->image, from->width, from->height, from->format,
                         assets->file.span, diags))
        return NULL;
    const size_t sample_bytes = gf_pixel_bytes(from->format) / 4;
    const size_t row_bytes = (size_t)copy->image.stride_bytes;
    uint8_t full[sizeof(float)] = {0xFF, 0xFF};
    if (from->format == GF_PIXEL_RGBA32F)
        memcpy(full, &(float){1}, sizeof full);
    for (int y = 0; y < from->height; y++) {
        uint8_t *row = memcpy(gf_image_row(&copy->image, y),
                              gf_image_row(from, y), row_bytes);
        for (size_t byte = 0; byte < sample_bytes; byte++) {
            for (size_t at = 3 * sample_bytes + byte; at < row_bytes;
                 at += 4 * sample_bytes)
                row[at] = full[byte];
        }
    }
    copy->image.opaque = true;
    return copy;
}

static const char *unescaped(gf_arena *arena, const char *name)
{
    char *plain = gf_arena_copy(arena, name, strlen(name)), *to = plain;
    for (const char *from = name; *from; from++) {
        if (*from == '%' && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((const char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        } else {
            *to++ = (char)(*from == '\\' ? '/' : *from);
        }
    }
    *to = 0;
    return plain;
}

const char *gf_model_side_file(gf_inputs *inputs, const char *model_path,
                               const char *name)
{
    const char *plain = unescaped(&inputs->arena, name);
    const char *const spellings[] = {name, plain, gf_path_name(plain)};
    for (size_t i = 0; i < GF_COUNT(spellings); i++) {
        const char *path =
            gf_path_beside(&inputs->arena, model_path, spellings[i]);
        if (gf_inputs_exists(inputs, path))
            return path;
    }
    return gf_path_beside(&inputs->arena, model_path, plain);
}

bool gf_model_fail(gf_file_ref file, const char *reason, gf_diags *diags)
{
    return GF_FAIL(diags, GF_DIAG_SYNTAX, file.span,
                   "cannot read model '%s': %s", file.path, reason);
}
