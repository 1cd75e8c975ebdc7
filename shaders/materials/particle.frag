#version 330
#include "soft.glsl"

#include "image.glsl"
uniform float falloff, haze;
uniform vec3 eye;

in vec2 v_uv;
in vec4 v_color, v_data;
in vec3 v_position;
out vec4 color;

void main()
{
    vec2 offset = 2.0 * v_uv - 1.0;
    float inside = 1.0 - dot(offset, offset);
    color = v_color * image_at(v_uv);
    if (falloff > 0.0)
        color.a *= inside > 0.0 ? pow(inside, falloff) : 0.0;
    // Haze thins a sprite out, which suits both alpha and additive blending.
    color.a *= soft_edge(v_position, v_data.z) * exp(-haze * distance(eye, v_position));
}
