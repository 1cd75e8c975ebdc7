#version 330
#include "light.glsl"

#include "image.glsl"
uniform float cutout, gloss, glow;

in vec2 v_uv;
in vec4 v_color;
in vec3 v_normal, v_position;
out vec4 color;

void main()
{
    vec4 albedo = v_color * image_at(v_uv);
    if (cutout > 0.0 && albedo.a < cutout)
        discard;
    // Lines and points have no normal, and show their own colour.
    float size = length(v_normal);
    vec3 normal = size > 0.0 ? v_normal / size : vec3(0, 1, 0);
    // The side that is seen is lit, whichever way the triangle is wound.
    vec3 seen = cross(dFdx(v_position), dFdy(v_position));
    normal = dot(normal, seen) < 0.0 ? -normal : normal;
    vec3 lit = illuminate(albedo.rgb, v_position, normal, sunlight(v_position, normal), gloss);
    color = vec4(add_haze(mix(lit, albedo.rgb, size > 0.0 ? glow : 1.0), v_position), albedo.a);
}
