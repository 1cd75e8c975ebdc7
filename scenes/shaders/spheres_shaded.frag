#version 330
// Shading comes after the march: inside its loop, it would cost on every step.
#include "march.glsl"
uniform vec3 sun;
uniform float gloss;
out vec4 color;

vec3 paint(int index)
{
    return 0.56 + 0.4 * cos(0.8 * float(index) + vec3(0.0, 1.9, 3.9));
}

void main()
{
    Ray ray = ray_through_cube();
    float along = march(ray);
    vec3 p = ray.origin + along * ray.direction, to_sun = normalize(sun);

    float nearest = 1e9;
    vec4 sphere = vec4(0.0);
    int index = 0;
    for (int i = 0; i < 16; i++) {
        float gap = distance(p, spheres[i].xyz) - spheres[i].w;
        sphere = gap < nearest ? spheres[i] : sphere;
        index = gap < nearest ? i : index;
        nearest = min(nearest, gap);
    }
#ifndef FIXED_STEPS
    // Take back what the last stride overshot.
    float beyond = dot(p - sphere.xyz, ray.direction), radial = nearest + sphere.w;
    p -= ray.direction * (beyond + sqrt(max(beyond * beyond + sphere.w * sphere.w - radial * radial, 0.0)));
    nearest = 0.0;
#endif
    vec3 normal = normalize(p - sphere.xyz);

    // Each other sphere hides some of the sky, and perhaps the sun.
    float open = 1.0, lit = 1.0;
    for (int i = 0; i < 16; i++) {
        vec3 to = spheres[i].xyz - p;
        float far = length(to), radius = spheres[i].w, other = float(i != index);
        open *= 1.0 - other * clamp(dot(normal, to) / far * radius * radius / (far * far), 0.0, 1.0);
        float ahead = max(dot(to, to_sun), 1e-3);
        lit *= 1.0 - other * (1.0 - smoothstep(-0.1, 0.1, (length(to - ahead * to_sun) - radius) / ahead));
    }

    float rim = pow(1.0 - clamp(-dot(normal, ray.direction), 0.0, 1.0), 3.0);
    float shine = pow(max(dot(normal, normalize(to_sun - ray.direction)), 0.0), gloss);
    vec3 ambient = mix(vec3(0.1, 0.08, 0.1), vec3(0.2, 0.26, 0.4), normal.y * 0.5 + 0.5);
    vec3 base = paint(index) * paint(index);
    vec3 light = base * (ambient * open + vec3(1.0, 0.92, 0.8) * lit * max(dot(normal, to_sun), 0.0)) +
                 0.7 * shine * lit + 0.6 * rim * open * ambient;
    // A point inside a sphere is darker, which shows how far a fixed step overshot.
    light *= exp(3.0 * min(nearest, 0.0));
    color = vec4(sqrt(light), along < 0.0 ? 0.0 : 1.0);
}
