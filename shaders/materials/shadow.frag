#version 330

out vec4 color;

#ifdef GF_GLTF
#include "gltf/mask.glsl"
#include "image.glsl"
in vec2 v_uv;
in float v_alpha;
#endif

void main()
{
#ifdef GF_GLTF
    masked(v_alpha * image_at(v_uv).a);
#endif
    color = vec4(vec3(gl_FragCoord.z), 1.0);
}
