#version 330
// Mottled sand where the ground is level, and bands of rock where it is steep.
#include <materials/detail.glsl>
#include <materials/light.glsl>

uniform sampler2D grain;
in vec4 v_color;
in vec4 v_data;   // x is 1 on a roadbed
in vec3 v_normal, v_position;
out vec4 color;

// Ground is seen at a slant, where a pixel covers more of it.
vec4 grain_at(float tile)
{
    return sample_detail(grain, v_position.xz / tile, 1.8 / tile);
}

void main()
{
    vec3 surface = normalize(v_normal);
    vec4 patches = grain_at(70.0);
    vec4 gravel = grain_at(9.0);

    float layer = v_position.y + 0.9 * patches.b;
    float band = sample_detail(grain, vec2(0.045 * layer, 0.002 * v_position.x), 0.06).r;
    vec3 rock = mix(vec3(0.56, 0.25, 0.19), vec3(0.88, 0.57, 0.36), smoothstep(0.2, 0.8, band));
    vec3 sand = clamp(v_color.rgb, 0.0, 1.0) * mix(vec3(0.86, 0.8, 0.78), vec3(1.12, 1.14, 1.1), patches.r);
    float pebbles = grain_at(1.6).b;
    sand *= 1.0 - 0.13 * smoothstep(0.5, 0.9, pebbles + 0.5 * (gravel.b - 0.5)) * (1.0 - 0.7 * clamp(v_data.x, 0.0, 1.0));
    float level = smoothstep(0.72, 0.9, surface.y + 0.08 * (gravel.a - 0.5));
    vec3 albedo = mix(rock, sand, level);

    // Cliffs are cut into ledges and gullies.
    vec3 face = sample_detail(grain, vec2(0.06 * (v_position.x + v_position.z), 0.16 * layer), 0.16).rgb - 0.5;
    vec3 normal = normalize(surface + mix(0.45 * face, 0.16 * vec3(gravel.r - 0.5, 0.0, gravel.g - 0.5), level));
    vec3 lit = illuminate(albedo, v_position, normal, sunlight(v_position, surface), 0.0);
    color = vec4(add_haze(lit, v_position), 1.0);
}
