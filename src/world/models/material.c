#include "world/models/material.h"

#include "image/srgb.h"

#include <string.h>

gf_material_map gf_material_plain_map(const gf_base_texture *texture)
{
    return (gf_material_map){.texture = texture,
                             .sampling = {.filter = GF_FILTER_MIPMAP,
                                          .wrap = texture && texture->clamped
                                                      ? GF_WRAP_CLAMP
                                                      : GF_WRAP_REPEAT},
                             .uv_transform = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

void gf_material_init(gf_material *material)
{
    *material = (gf_material){0};
    for (size_t i = 0; i < GF_MAP_COUNT; i++)
        material->maps[i] = gf_material_plain_map(NULL);
    for (size_t i = 0; i < GF_FACTOR_COUNT; i++)
        memcpy(material->factors[i], gf_material_factors[i].fallback,
               sizeof material->factors[i]);
}

/* glTF's colours are linear; a scene's are as a screen shows them. */
void gf_material_color_vertices(gf_geometry *part)
{
    const gf_material *material = part->material;
    const float *factor = material->factors[GF_FACTOR_BASE_COLOR];
    const bool opaque =
        material->factors[GF_FACTOR_ALPHA_MODE][0] == GF_ALPHA_MODE_OPAQUE;
    for (size_t v = 0; v < part->vertex_count; v++) {
        gf_vertex *vertex = &part->vertices[v];
        for (size_t i = 0; i < 3; i++)
            vertex->color[i] =
                v > 0 && vertex->data[i] == vertex[-1].data[i]
                    ? vertex[-1].color[i]
                    : (float)gf_srgb_from_linear(factor[i] * vertex->data[i]);
        vertex->color[3] = opaque ? 1 : factor[3] * vertex->data[3];
    }
}

bool gf_material_blends(const gf_geometry *part)
{
    return part->material && part->material->factors[GF_FACTOR_ALPHA_MODE][0] ==
                                 GF_ALPHA_MODE_BLEND;
}

gf_material_map gf_material_map_of(const gf_geometry *part, size_t map)
{
    return part->material
               ? part->material->maps[map]
               : gf_material_plain_map(map <= GF_MAP_BASE_COLOR ? part->texture
                                                                : NULL);
}

void gf_material_evaluate(const gf_geometry *part,
                          gf_material_property property, double result[4][4])
{
    if (property.kind == GF_PROPERTY_FACTOR) {
        const gf_material_factor_row *row =
            &gf_material_factors[property.index];
        const float *values = part->material
                                  ? part->material->factors[property.index]
                                  : row->fallback;
        for (int i = 0; i < row->count; i++)
            result[0][i] = values[i];
        return;
    }
    const gf_material_map map = gf_material_map_of(part, property.index);
    if (property.kind == GF_PROPERTY_UV_TRANSFORM) {
        for (size_t i = 0; i < 9; i++)
            result[i / 3][i % 3] = map.uv_transform[i / 3][i % 3];
    } else {
        result[0][0] = property.kind == GF_PROPERTY_UV_SET
                           ? map.uv_set
                           : map.texture != NULL;
    }
}

gf_sampling gf_material_sampling(const gf_geometry *part, size_t map,
                                 const gf_image_ref *image)
{
    const gf_sampling own = gf_material_map_of(part, map).sampling;
    gf_sampling sampling = image->sampling;
    if (!image->filter_given) {
        sampling.filter = own.filter;
        sampling.nearest_magnify = own.nearest_magnify;
        sampling.nearest_minify = own.nearest_minify;
        sampling.nearest_level = own.nearest_level;
    }
    if (!image->wrap_given) {
        sampling.wrap = own.wrap;
        sampling.has_wrap_v = own.has_wrap_v;
        sampling.wrap_v = own.wrap_v;
    }
    return sampling;
}
