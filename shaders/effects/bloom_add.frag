#version 330
#include "source.glsl"
uniform sampler2D glow;
uniform float strength;
const bool gf_aligned_pass = true, gf_aligned_source = true;
in vec2 uv;
out vec4 color;

void main()
{
    vec4 base = source_at(uv);
    vec3 light = strength * texture(glow, uv).rgb;
    // Over a transparent background, the glow needs alpha to be seen at all.
    float cover = min(max(light.r, max(light.g, light.b)), 1.0);
    color = vec4(base.rgb + light, base.a + cover * (1.0 - base.a));
}
