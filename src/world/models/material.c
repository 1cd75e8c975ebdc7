#include "world/models/material.h"

#include <string.h>

static gf_material_map plain_map(const gf_base_texture *texture)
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
        material->maps[i] = plain_map(NULL);
    for (size_t i = 0; i < GF_FACTOR_COUNT; i++)
        memcpy(material->factors[i], gf_material_factors[i].fallback,
               sizeof material->factors[i]);
}

gf_material_map gf_material_map_of(const gf_geometry *part, size_t map)
{
    return part->material
               ? part->material->maps[map]
               : plain_map(map <= GF_MAP_BASE_COLOR ? part->texture : NULL);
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
    if (!image->filter_given)
        sampling.filter = own.filter;
    if (!image->wrap_given)
        sampling.wrap = own.wrap;
    return sampling;
}
