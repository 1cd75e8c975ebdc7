#version 330

#include "image.glsl"
#ifdef GF_FLIPBOOK
#include "flipbook.glsl"
#endif
#ifdef GF_GLTF
#include "gltf/mask.glsl"
#endif

in vec2 v_uv;
in vec4 v_color;
out vec4 color;

void main()
{
#ifdef GF_FLIPBOOK
    color = v_color * flipbook_at(v_uv, 0.0);
#else
    color = v_color * image_at(v_uv);
#endif
#ifdef GF_GLTF
    color.a = masked(color.a);
#endif
}
