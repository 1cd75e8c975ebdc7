#version 330
// Halves the picture. Each pixel takes the nearest of the four depths under it.
#include "focus.glsl"
#include "source.glsl"
in vec2 uv;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 radius;

void main()
{
    vec2 a = 0.25 / u_resolution, b = vec2(a.x, -a.y);
    color = 0.25 * (source_at(uv + a) + source_at(uv - a) + source_at(uv + b) + source_at(uv - b));
    radius = vec4(min(min(blur_radius(uv + a), blur_radius(uv - a)),
                      min(blur_radius(uv + b), blur_radius(uv - b))));
}
