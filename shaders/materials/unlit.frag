#version 330

#include "image.glsl"

in vec2 v_uv;
in vec4 v_color;
out vec4 color;

void main()
{
    color = v_color * image_at(v_uv);
}
