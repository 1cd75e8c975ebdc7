#version 330
// Red: depth jumps between this pixel and the next to the right. Green: above.
uniform sampler2D depth;
uniform vec2 u_resolution;
uniform float threshold;
const bool gf_aligned_depth = true;
in vec2 uv;
out vec4 color;

float jumps(vec2 stride)
{
    float before = texture(depth, uv - stride).r, here = texture(depth, uv).r;
    float next = texture(depth, uv + stride).r;
    float after = texture(depth, uv + 2.0 * stride).r;
    // Across a flat surface, however steep, stored depth changes evenly.
    float slope = min(abs(here - before), abs(after - next));
    return float(abs(next - here) > 3.0 * slope + threshold * (1.0 - min(here, next)));
}

void main()
{
    color = vec4(jumps(vec2(1.0 / u_resolution.x, 0.0)),
                 jumps(vec2(0.0, 1.0 / u_resolution.y)), 0.0, 1.0);
}
