#version 330
#include "soft.glsl"

#include "image.glsl"
uniform float falloff, haze;
uniform vec3 eye;

in vec2 v_uv;
in vec4 v_color, v_data;
in vec3 v_position;
out vec4 color;

#ifdef GF_FLIPBOOK
#include "flipbook.glsl"
uniform float frame_rate = 0.0;     // frames a second; 0 plays them once in a life
uniform bool frame_random = false;  // each particle starts at a frame of its own

vec4 sprite_at(vec2 uv)
{
    float count = flipbook_frames();
    float start = frame_random ? floor(v_data.y * count) : 0.0;
    // In one life it must not come round to the first frame again.
    float once = frame_blend ? v_data.x * (count - 1.0) : min(v_data.x * count, count - 0.5);
    return flipbook_at(uv, start + (frame_rate != 0.0 ? frame_rate * v_data.w : once));
}
#else
#define sprite_at image_at
#endif

void main()
{
    vec2 offset = 2.0 * v_uv - 1.0;
    float inside = 1.0 - dot(offset, offset);
    color = v_color * sprite_at(v_uv);
    if (falloff > 0.0)
        color.a *= inside > 0.0 ? pow(inside, falloff) : 0.0;
    // Haze thins a sprite out, which suits both alpha and additive blending.
    color.a *= soft_edge(v_position, v_data.z) * exp(-haze * distance(eye, v_position));
}
