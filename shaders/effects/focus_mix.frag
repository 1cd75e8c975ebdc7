#version 330
#include "focus.glsl"
#include "source.glsl"
uniform sampler2D blurred, spill;
const bool gf_aligned_pass = true, gf_aligned_source = true, gf_aligned_depth = true;
in vec2 uv;
out vec4 color;

void main()
{
    float pixels = max(abs(blur_radius(uv)), texture(spill, uv).r) * u_resolution.y;
    color = mix(source_at(uv), texture(blurred, uv), smoothstep(0.5, 1.8, pixels));
}
