#version 330
// A ragged puff of dust or smoke, lit as a ball, with no hard line where it
// meets the ground or a machine.
#include <materials/soft.glsl>

uniform sampler2D grain;
uniform vec3 sun;
in vec2 v_uv;
in vec4 v_color;
in vec4 v_data;   // fraction of life, a random value, size, age
in vec3 v_position;
out vec4 color;

void main()
{
    vec2 offset = 2.0 * v_uv - 1.0;
    float ragged = textureLod(grain, 0.22 * v_uv + v_data.y * vec2(7.0, 31.0) + 0.03 * v_data.w, 1.0).r;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    float density = smoothstep(0.0, 0.9, inside * (0.2 + 1.4 * ragged) - 0.08);

    vec3 normal = normalize(vec3(offset, inside + ragged - 0.3));
    float lit = smoothstep(-0.6, 0.8, dot(normal, mat3(view) * normalize(sun)));
    vec3 light = mix(vec3(0.66, 0.6, 0.72), vec3(1.12, 0.98, 0.84), lit);
    color = vec4(v_color.rgb * light, v_color.a * density * soft_edge(v_position, v_data.z));
}
