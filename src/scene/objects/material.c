#include "scene/objects/material.h"

#include "base/text.h"

#define PBR "pbrMetallicRoughness/"
#define KHR(extension) "extensions/KHR_materials_" extension "/"
#define WHITE                                                                  \
    {                                                                          \
        1, 1, 1                                                                \
    }
#define FLAT                                                                   \
    {                                                                          \
        0.5F, 0.5F, 1                                                          \
    }

const gf_material_map_row gf_material_maps[] = {
    [GF_MAP_SHOWN] = {NULL, NULL, WHITE},
    [GF_MAP_BASE_COLOR] = {"base_color", PBR "baseColorTexture", WHITE},
    [GF_MAP_NORMAL] = {"normal", "normalTexture", FLAT},
    [GF_MAP_EMISSIVE] = {"emissive", "emissiveTexture", WHITE},
    [GF_MAP_SPECULAR] = {"specular", KHR("specular") "specularTexture", WHITE},
    [GF_MAP_HEIGHT] = {"height", NULL, WHITE},
    {"metallic_roughness", PBR "metallicRoughnessTexture", WHITE},
    {"occlusion", "occlusionTexture", WHITE},
    {"specular_color", KHR("specular") "specularColorTexture", WHITE},
    {"clearcoat", KHR("clearcoat") "clearcoatTexture", WHITE},
    {"clearcoat_roughness", KHR("clearcoat") "clearcoatRoughnessTexture",
     WHITE},
    {"clearcoat_normal", KHR("clearcoat") "clearcoatNormalTexture", FLAT},
    {"sheen_color", KHR("sheen") "sheenColorTexture", WHITE},
    {"sheen_roughness", KHR("sheen") "sheenRoughnessTexture", WHITE},
    {"transmission", KHR("transmission") "transmissionTexture", WHITE},
    {"thickness", KHR("volume") "thicknessTexture", WHITE},
    {"iridescence", KHR("iridescence") "iridescenceTexture", WHITE},
    {"iridescence_thickness", KHR("iridescence") "iridescenceThicknessTexture",
     WHITE},
    {"anisotropy", KHR("anisotropy") "anisotropyTexture", {1, 0.5F, 1}},
    {"specular_glossiness",
     KHR("pbrSpecularGlossiness") "specularGlossinessTexture", WHITE},
    {"diffuse_transmission",
     KHR("diffuse_transmission") "diffuseTransmissionTexture", WHITE},
    {"diffuse_transmission_color",
     KHR("diffuse_transmission") "diffuseTransmissionColorTexture", WHITE},
};

const gf_material_factor_row gf_material_factors[] = {
    [GF_FACTOR_BASE_COLOR] = {"base_color",
                              PBR "baseColorFactor",
                              4,
                              {1, 1, 1, 1}},
    [GF_FACTOR_EMISSIVE] = {"emissive", "emissiveFactor", 3, {0}},
    [GF_FACTOR_SPECULAR_COLOR] = {"specular_color",
                                  KHR("specular") "specularColorFactor", 3,
                                  WHITE},
    [GF_FACTOR_SHININESS] = {"shininess", NULL, 1, {32}},
    [GF_FACTOR_ALPHA_MODE] = {"alpha_mode", NULL, 1, {0}},
    [GF_FACTOR_ALPHA_CUTOFF] = {"alpha_cutoff", NULL, 1, {0}},
    [GF_FACTOR_DOUBLE_SIDED] = {"double_sided", NULL, 1, {1}},
    [GF_FACTOR_UNLIT] = {"unlit", NULL, 1, {0}},
    {"metallic", PBR "metallicFactor", 1, {1}},
    {"roughness", PBR "roughnessFactor", 1, {1}},
    {"normal_scale", "normalTexture/scale", 1, {1}},
    {"occlusion_strength", "occlusionTexture/strength", 1, {1}},
    {"emissive_strength", KHR("emissive_strength") "emissiveStrength", 1, {1}},
    {"ior", KHR("ior") "ior", 1, {1.5F}},
    {"dispersion", KHR("dispersion") "dispersion", 1, {0}},
    {"specular", KHR("specular") "specularFactor", 1, {1}},
    {"clearcoat", KHR("clearcoat") "clearcoatFactor", 1, {0}},
    {"clearcoat_roughness",
     KHR("clearcoat") "clearcoatRoughnessFactor",
     1,
     {0}},
    {"clearcoat_normal_scale",
     KHR("clearcoat") "clearcoatNormalTexture/scale",
     1,
     {1}},
    {"sheen_color", KHR("sheen") "sheenColorFactor", 3, {0}},
    {"sheen_roughness", KHR("sheen") "sheenRoughnessFactor", 1, {0}},
    {"transmission", KHR("transmission") "transmissionFactor", 1, {0}},
    {"thickness", KHR("volume") "thicknessFactor", 1, {0}},
    {"attenuation_distance", KHR("volume") "attenuationDistance", 1, {1e30F}},
    {"attenuation_color", KHR("volume") "attenuationColor", 3, WHITE},
    {"iridescence", KHR("iridescence") "iridescenceFactor", 1, {0}},
    {"iridescence_ior", KHR("iridescence") "iridescenceIor", 1, {1.3F}},
    {"iridescence_thickness_min",
     KHR("iridescence") "iridescenceThicknessMinimum",
     1,
     {100}},
    {"iridescence_thickness_max",
     KHR("iridescence") "iridescenceThicknessMaximum",
     1,
     {400}},
    {"anisotropy", KHR("anisotropy") "anisotropyStrength", 1, {0}},
    {"anisotropy_rotation", KHR("anisotropy") "anisotropyRotation", 1, {0}},
    {"glossiness", KHR("pbrSpecularGlossiness") "glossinessFactor", 1, {1}},
    {"diffuse_transmission",
     KHR("diffuse_transmission") "diffuseTransmissionFactor",
     1,
     {0}},
    {"diffuse_transmission_color",
     KHR("diffuse_transmission") "diffuseTransmissionColorFactor", 3, WHITE},
};

/* Returns NULL for a property that has no name. */
static const char *name_of(gf_arena *arena, gf_material_property property)
{
    static const char *const affixes[][2] = {
        [GF_PROPERTY_TEXTURE] = {"", "_texture"},
        [GF_PROPERTY_SRGB_TEXTURE] = {"linear_", "_texture"},
        [GF_PROPERTY_PRESENT] = {"has_", "_texture"},
        [GF_PROPERTY_UV_SET] = {"", "_uv_set"},
        [GF_PROPERTY_UV_TRANSFORM] = {"", "_uv_transform"},
    };
    if (property.kind == GF_PROPERTY_FACTOR)
        return gf_material_factors[property.index].name;
    if (property.index == GF_MAP_SHOWN)
        return property.kind == GF_PROPERTY_TEXTURE ? "texture" : NULL;
    return gf_arena_format(arena, "%s%s%s", affixes[property.kind][0],
                           gf_material_maps[property.index].name,
                           affixes[property.kind][1]);
}

bool gf_material_property_find(gf_arena *arena, const char *name,
                               gf_material_property *property,
                               const char **hint)
{
    gf_arena names = {0};
    gf_spell spell = {.word = name};
    gf_strings others = {0};
    bool found = false;
    for (gf_material_property at = {0}; !found && at.kind <= GF_PROPERTY_FACTOR;
         at.kind++) {
        const size_t count =
            at.kind == GF_PROPERTY_FACTOR ? GF_FACTOR_COUNT : GF_MAP_COUNT;
        for (at.index = 0; !found && at.index < count; at.index++) {
            const char *own = name_of(&names, at);
            found = own && gf_text_equals(own, name);
            if (found)
                *property = at;
            else if (own && hint)
                *GF_PUSH(&names, &others) = own;
        }
    }
    for (size_t i = 0; !found && i < others.count; i++)
        gf_spell_offer(&spell, others.items[i]);
    if (!found && hint)
        *hint = spell.best ? gf_arena_format(arena, "%s", spell.best) : NULL;
    gf_arena_clear(&names);
    return found;
}

int gf_material_property_rows(gf_material_property property)
{
    return property.kind == GF_PROPERTY_FACTOR
               ? gf_material_factors[property.index].count
               : gf_material_property_columns(property);
}

int gf_material_property_columns(gf_material_property property)
{
    return property.kind == GF_PROPERTY_UV_TRANSFORM ? 3 : 1;
}
