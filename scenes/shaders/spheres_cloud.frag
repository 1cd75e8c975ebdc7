#version 330
// The spheres as a volume: noise eats into them, and they thin out with height.
#include "march.glsl"
uniform sampler3D billows;
uniform vec3 sun, drift;
uniform float density, raggedness, fade_from, fade_height;
out vec4 color;

float density_at(vec3 p, float gap)
{
    float noise = textureLod(billows, p * 0.11 + drift, 0.0).r;
    float fade = clamp(1.0 - (p.y - fade_from) / fade_height, 0.0, 1.0);
    return density * fade * smoothstep(0.0, 0.5, raggedness * (noise - 0.25) - gap);
}

void main()
{
    Ray ray = ray_through_cube();
    vec3 to_sun = normalize(sun), light = vec3(0.0);
    float along = ray.enters, clear = 1.0, stride = length(reach) / float(steps);
    for (int i = 0; i < steps && along <= ray.leaves && clear > hit; i++) {
        vec3 p = ray.origin + along * ray.direction, above = p + 0.9 * to_sun;
        float gap = distance_to_spheres(p);
        float taken = 1.0 - exp(-stride * density_at(p, gap));
        float sunlit = exp(-1.3 * density_at(above, distance_to_spheres(above)));
        vec3 shade = mix(vec3(0.42, 0.48, 0.64), vec3(0.68, 0.73, 0.85), smoothstep(-3.5, 2.5, p.y));
        light += clear * taken * mix(shade, vec3(1.05, 1.0, 0.95), sunlit);
        clear *= 1.0 - taken;
        // Empty air is crossed in one stride, as in sphere tracing.
        along += max(stride, gap - 0.75 * raggedness);
    }
    color = vec4(light, 1.0 - clear);
}
