#version 330
#include <goldframe/depth.glsl>
uniform sampler2D depth, mask, bumps;
uniform mat4 view, projection;
uniform vec2 u_resolution;
uniform float softness, strength, ripples, flow;
const bool gf_aligned_pass = true, gf_aligned_depth = true;
in vec2 v_uv;
in vec3 v_position;
in vec4 v_color;
out vec4 layer;

void main()
{
    float away = gf_view_distance(gl_FragCoord.z, projection);
    float solid = gf_view_distance(texture(depth, gl_FragCoord.xy / u_resolution).r, projection);
    float cloud = (1.0 - smoothstep(0.2, 1.0, length(v_uv * 2.0 - 1.0))) * (0.4 + texture(mask, v_uv).r);
    float weight = v_color.a * cloud * smoothstep(0.0, softness, solid - away);

    // The bump map belongs to the air and not to the sprite, so the ripples stay
    // fine and flow on unbroken however large the sprites are.
    vec2 place = (mat3(view) * (v_position - vec3(0.0, flow, 0.0))).xy;
    vec2 bend = texture(bumps, place * ripples).rg * 2.0 - 1.0;

    // A shift in the air is a smaller one in the picture from farther away.
    float heights_per_unit = 0.5 * projection[1][1] * gl_FragCoord.w;
    layer = weight * vec4(bend * strength * heights_per_unit, away, 1.0);
}
