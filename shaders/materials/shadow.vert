#version 330
#include "shadow_space.glsl"

uniform mat4 model;
in vec4 a_position;

#ifdef GF_HAS_TRANSFORM
in mat4 transform;
#endif
#ifdef GF_GLTF
in vec2 a_uv;
in vec4 a_color;
out vec2 v_uv;
out float v_alpha;
#endif

void main()
{
    vec4 position = a_position;
#ifdef GF_HAS_TRANSFORM
    position = transform * position;
#endif
#ifdef GF_GLTF
    v_uv = a_uv;
    v_alpha = a_color.a;
#endif
    gl_Position = vec4(shadow_space((model * position).xyz), 1.0);
#ifdef VULKAN
    gl_Position.z = 0.5 * gl_Position.z + 0.5;
#endif
}
