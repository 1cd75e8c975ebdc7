#version 330
#include "march.glsl"
uniform vec4 sphere_color, cube_color;
out vec4 color;

void main()
{
    color = march(ray_through_cube()) < 0.0 ? cube_color : sphere_color;
}
