#version 330
#include "shadow_space.glsl"

uniform mat4 model;
in vec4 a_position;

void main()
{
    gl_Position = vec4(shadow_space((model * a_position).xyz), 1.0);
}
