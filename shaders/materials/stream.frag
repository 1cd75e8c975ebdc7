#version 330
#include "detail.glsl"
#include "image.glsl"
#include "light.glsl"

uniform sampler2D relief;
uniform float bump;

in vec2 v_uv;
in vec4 v_color, v_tangent, v_data;
in vec3 v_normal, v_position;
out vec4 color;

void main()
{
    // A ratio of areas, which is the same however a driver takes derivatives.
    float area = length(cross(dFdx(v_position), dFdy(v_position)));
    float repeats = sqrt(abs(determinant(mat2(dFdx(v_uv), dFdy(v_uv)))) / max(area, 1e-20));

    const float reach = 1.0 / 64.0;
    float lump = sample_detail(relief, v_uv, repeats).r;
    vec2 slope = vec2(sample_detail(relief, v_uv + vec2(reach, 0), repeats).r,
                      sample_detail(relief, v_uv + vec2(0, reach), repeats).r) - lump;
    vec3 surface = normalize(v_normal), across = normalize(v_tangent.xyz);
    vec3 normal = normalize(surface - 4.0 * bump * (slope.x * across + slope.y * cross(surface, across)));

    // Where the load is thin, only the tops of the lumps are left. Without a
    // relief, `lump` is 1 and it fades evenly. Multisampling evaluates inputs
    // outside their triangle, hence the limits.
    float density = clamp(v_data.x, 1e-4, 1.0), edge = min(v_data.z * v_data.z, 1.0);
    float amount = density * (1.0 - edge * edge);
    float cover = smoothstep(0.0, 0.4, amount * 1.4 - (1.0 - lump));

    vec4 albedo = v_color * image_at(v_uv);
    vec3 lit = illuminate(albedo.rgb * mix(0.55, 1.0, lump), v_position, normal, sunlight(v_position, surface), 0.0);
    color = vec4(add_haze(lit, v_position), cover * clamp(albedo.a / density, 0.0, 1.0));
}
