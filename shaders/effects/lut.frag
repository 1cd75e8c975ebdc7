#version 330
#include "straight.glsl"
uniform sampler3D table;
uniform float strength;
in vec2 uv;
out vec4 color;

vec3 entry(vec3 index) { return texelFetch(table, ivec3(index), 0).rgb; }

// Tetrahedral interpolation, which keeps greys on the table's own diagonal. The
// path across a cell takes the axes in the order of how far along each one is.
vec3 look_up(vec3 rgb)
{
    vec3 last = vec3(textureSize(table, 0) - 1), at = clamp(rgb, 0.0, 1.0) * last;
    vec3 corner = min(floor(at), last - 1.0), part = at - corner;
    float high = max(part.r, max(part.g, part.b)), low = min(part.r, min(part.g, part.b));
    float middle = part.r + part.g + part.b - high - low;
    return (1.0 - high) * entry(corner) + (high - middle) * entry(corner + step(high, part))
        + (middle - low) * entry(corner + 1.0 - step(part, vec3(low))) + low * entry(corner + 1.0);
}

void main()
{
    vec4 texel = source_at(uv);
    float coverage = coverage_of(texel);
    color = vec4(mix(texel.rgb, look_up(texel.rgb / coverage) * coverage, strength), texel.a);
}
