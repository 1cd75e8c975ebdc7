// The scene's light: a sun with shadows, point lights, sky and ground, and haze.
#pragma once
#include "shadow_space.glsl"

uniform vec3 light_color, sky_color, ground_color, haze_color, eye;
uniform float haze;
uniform sampler2D shadow_map;

// How much of the sun reaches a point, from 0 to 1.
float sunlight(vec3 position, vec3 normal)
{
    if (shadow_area.w <= 0.0)
        return 1.0;
    ivec2 size = textureSize(shadow_map, 0);
    // Standing off the surface by two texels keeps it from shading itself.
    float texel = 2.0 * shadow_area.w / float(size.x);
    vec3 place = shadow_space(position + normal * (2.0 * texel)) * 0.5 + 0.5;
    vec2 at = place.xy * vec2(size), part = fract(at);
    vec2 low = 0.5 * (1.0 - part) * (1.0 - part), high = 0.5 * part * part;
    vec2 weights[3] = vec2[](low, 1.0 - low - high, high);
    float shade = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            ivec2 tap = clamp(ivec2(at) + ivec2(x - 1, y - 1), ivec2(0), size - 1);
            float behind = (place.z - texelFetch(shadow_map, tap, 0).r) * float(size.x);
            // A ramp, since a step would turn the last bit of depth into noise.
            shade += weights[x].x * weights[y].y * clamp(2.0 * behind - 0.5, 0.0, 1.0);
        }
    }
    vec3 outward = abs(place - 0.5);
    return 1.0 - shade * smoothstep(0.0, 0.02, 0.5 - max(outward.x, max(outward.y, outward.z)));
}

#ifdef GF_POINT_LIGHTS
struct PointLight {
    vec3 position, color;
    float intensity, range;
};

uniform PointLight point_lights[GF_POINT_LIGHTS];

vec3 point_lighting(vec3 albedo, vec3 position, vec3 normal, float gloss)
{
    vec3 sum = vec3(0.0), to_eye = normalize(eye - position);
    for (int i = 0; i < GF_POINT_LIGHTS; i++) {
        vec3 way = point_lights[i].position - position;
        float squared = dot(way, way), range = point_lights[i].range;
        float outward = min(squared / max(range * range, 1e-12), 1.0);
        float window = 1.0 - outward * outward;
        way *= inversesqrt(max(squared, 1e-12));
        vec3 halfway = (way + to_eye) * inversesqrt(max(dot(way + to_eye, way + to_eye), 1e-12));
        float highlight = gloss * pow(max(dot(normal, halfway), 1e-6), 32.0);
        float amount = point_lights[i].intensity * window * window / (1.0 + squared);
        sum += point_lights[i].color * (amount * max(dot(normal, way), 0.0)) * (albedo + highlight);
    }
    return sum;
}
#endif

// `sun` is from sunlight(), `normal` has length 1, and `ambient` is the share of
// the sky's and the ground's light that arrives.
vec3 illuminate(vec3 albedo, vec3 position, vec3 normal, float sun, float gloss, float ambient)
{
    vec3 to_sun = normalize(light_direction);
    vec3 direct = light_color * (sun * max(dot(normal, to_sun), 0.0));
    vec3 halfway = normalize(to_sun + normalize(eye - position));
    float highlight = gloss * pow(max(dot(normal, halfway), 1e-6), 32.0);
    vec3 lit = albedo * (direct + ambient * mix(ground_color, sky_color, 0.5 + 0.5 * normal.y)) + direct * highlight;
#ifdef GF_POINT_LIGHTS
    lit += point_lighting(albedo, position, normal, gloss);
#endif
    return lit;
}

vec3 illuminate(vec3 albedo, vec3 position, vec3 normal, float sun, float gloss)
{
    return illuminate(albedo, position, normal, sun, gloss, 1.0);
}

vec3 add_haze(vec3 color, vec3 position)
{
    return mix(haze_color, color, exp(-haze * distance(eye, position)));
}
