#version 330
// Mottled sand where the ground is level, and bands of rock where it is steep.
#include <materials/light.glsl>

uniform sampler2D grain;
in vec4 v_color;
in vec4 v_data;   // x is 1 on a roadbed
in vec3 v_normal, v_position;
out vec4 color;

void main()
{
    vec3 surface = normalize(v_normal);
    vec4 patches = texture(grain, v_position.xz / 70.0);
    vec4 gravel = texture(grain, v_position.xz / 9.0);

    float layer = v_position.y + 0.9 * patches.b;
    float band = texture(grain, vec2(0.045 * layer, 0.002 * v_position.x)).r;
    vec3 rock = mix(vec3(0.56, 0.25, 0.19), vec3(0.88, 0.57, 0.36), smoothstep(0.2, 0.8, band));
    vec3 sand = v_color.rgb * mix(vec3(0.86, 0.8, 0.78), vec3(1.12, 1.14, 1.1), patches.r);
    float pebbles = texture(grain, v_position.xz / 1.6).b;
    sand *= 1.0 - 0.13 * smoothstep(0.6, 0.85, pebbles + 0.5 * (gravel.b - 0.5)) * (1.0 - 0.7 * v_data.x);
    vec3 albedo = mix(rock, sand, smoothstep(0.72, 0.93, surface.y + 0.1 * (gravel.a - 0.5)));

    vec3 normal = normalize(surface + 0.16 * vec3(gravel.r - 0.5, 0.0, gravel.g - 0.5));
    vec3 lit = illuminate(albedo, v_position, normal, sunlight(v_position, surface), 0.0);
    color = vec4(add_haze(lit, v_position), 1.0);
}
