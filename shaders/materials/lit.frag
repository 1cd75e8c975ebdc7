#version 330
#include "light.glsl"

#include "image.glsl"
uniform float cutout, gloss, glow;

in vec2 v_uv;
in vec4 v_color;
in vec3 v_normal, v_position;
out vec4 color;

#ifdef GF_GLTF
#include "gltf/mask.glsl"
uniform float is_unlit;
#endif
#ifdef GF_GLTF_MAPS
#include "gltf/maps.glsl"
#endif

void main()
{
    vec4 albedo = v_color * image_at(v_uv);
    // Lines and points have no normal, and show their own colour.
    float size = length(v_normal), own = size > 0.0 ? glow : 1.0;
    vec3 normal = size > 0.0 ? v_normal / size : vec3(0, 1, 0);
    // The side that is seen is lit, whichever way the triangle is wound.
    bool behind = dot(normal, cross(dFdx(v_position), dFdy(v_position))) < 0.0;
    vec3 surface = behind ? -normal : normal;
    float sun = sunlight(v_position, surface);
#ifdef GF_GLTF
    own = max(own, is_unlit);
#endif
#ifdef GF_GLTF_MAPS
    normal = mapped_normal(normal) * (behind ? -1.0 : 1.0);
    vec3 lit = illuminate(albedo.rgb, v_position, normal, sun, gloss, occlusion());
    lit = mix(lit, albedo.rgb, own) + (1.0 - is_unlit) * emission();
#else
    vec3 lit = mix(illuminate(albedo.rgb, v_position, surface, sun, gloss), albedo.rgb, own);
#endif
#ifdef GF_GLTF
    albedo.a = masked(albedo.a);
#endif
    if (cutout > 0.0 && albedo.a < cutout)
        discard;
    color = vec4(add_haze(lit, v_position), albedo.a);
}
