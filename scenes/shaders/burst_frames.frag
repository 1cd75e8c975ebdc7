#version 330
// The frames of a fireball, which swells, cools to smoke and breaks up.
#include <goldframe/noise.glsl>
uniform float cells;
in vec2 v_uv;
out vec4 color;

void main()
{
    vec2 cell = floor(v_uv * cells), p = 2.0 * fract(v_uv * cells) - 1.0;
    float age = (cell.x + (cells - 1.0 - cell.y) * cells) / (cells * cells - 1.0);
    float radius = 0.3 + 0.6 * sqrt(age);
    float lumps = gf_fractal_noise(2.5 * p / radius + vec2(9.0, 9.0 - 1.5 * age), 3);
    float depth = 1.0 - length(p) / radius - 0.6 * (1.0 - lumps) * (0.4 + age);
    float heat = clamp(1.6 * depth + 0.7 - 1.5 * age, 0.0, 1.0);
    vec3 fire = smoothstep(vec3(0.0, 0.25, 0.7), vec3(0.4, 1.0, 1.5), vec3(heat));
    color = vec4(max(fire, vec3(0.2 + 0.25 * lumps)), smoothstep(0.0, 0.15, depth) * (1.0 - age * age));
}
