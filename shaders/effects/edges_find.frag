#version 330
// Marks the sides of a pixel where depth jumps: right, left, top and bottom.
uniform sampler2D depth;
uniform vec2 u_resolution;
uniform float threshold;
const bool gf_aligned_pass = true, gf_aligned_depth = true;
in vec2 uv;
out vec4 color;

float jumps(float before, float here, float next, float after)
{
    // Across a flat surface, however steep, stored depth changes evenly.
    float slope = min(abs(here - before), abs(after - next));
    return float(abs(next - here) > 3.0 * slope + threshold * (1.0 - min(here, next)));
}

// The sides ahead and behind. At the frame's start, the second repeats the first.
vec2 sides(vec2 axis)
{
    float row[5];
    for (int i = 0; i < 5; i++)
        row[i] = texture(depth, uv + float(i - 2) * axis / u_resolution).r;
    float ahead = jumps(row[1], row[2], row[3], row[4]);
    return vec2(ahead, dot(gl_FragCoord.xy, axis) < 1.0 ? ahead : jumps(row[0], row[1], row[2], row[3]));
}

void main()
{
    color = vec4(sides(vec2(1.0, 0.0)), sides(vec2(0.0, 1.0)));
}
