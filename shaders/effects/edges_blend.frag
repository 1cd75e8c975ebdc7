#version 330
// Follows each stair of an edge to its ends, imagines the straight line that it
// stands for, and takes from the neighbour the area that the line cuts off.
#include "source.glsl"
uniform sampler2D edges;
uniform float strength;
const bool gf_aligned_source = true;
in vec2 uv;
out vec4 color;

const int LONGEST_RUN = 12;

bool divided(ivec2 pixel, ivec2 towards)
{
    ivec2 at = clamp(min(pixel, pixel + towards), ivec2(0), ivec2(u_resolution) - 1);
    vec2 jumps = texelFetch(edges, at, 0).rg;
    return (towards.x != 0 ? jumps.r : jumps.g) > 0.5;
}

int run_length(ivec2 pixel, ivec2 across, ivec2 along)
{
    int run = 0;
    while (run < LONGEST_RUN && !divided(pixel + run * along, along) &&
           divided(pixel + (run + 1) * along, across))
        run++;
    return run;
}

// The line is half a pixel deep at a stair's end, and meets the edge midway.
float area_from_end(int from_end, int total)
{
    float near = float(from_end), far = min(near + 1.0, 0.5 * float(total));
    return max(far - near, 0.0) * 0.5 * (1.0 - (near + far) / float(total));
}

float share_of_neighbour(ivec2 pixel, ivec2 across)
{
    ivec2 along = across.yx;
    int ahead = run_length(pixel, across, along);
    int behind = run_length(pixel, across, -along);
    int total = ahead + behind + 1;
    return float(divided(pixel + ahead * along, along)) * area_from_end(ahead, total) +
           float(divided(pixel - behind * along, -along)) * area_from_end(behind, total);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int sides = int(divided(pixel, ivec2(1, 0))) | int(divided(pixel, ivec2(-1, 0))) << 1 |
                int(divided(pixel, ivec2(0, 1))) << 2 | int(divided(pixel, ivec2(0, -1))) << 3;
    vec4 own = source_at(uv);
    color = own;
    float largest = 0.0;
    // A loop, so that in software a block with no edge pays for one side, not four.
    for (int side = 0; sides >> side != 0; side++) {
        ivec2 across = (side < 2 ? ivec2(1, 0) : ivec2(0, 1)) * (1 - 2 * (side & 1));
        float share = float(sides >> side & 1) * share_of_neighbour(pixel, across);
        vec4 other = source_at(uv + vec2(across) / u_resolution);
        color = share > largest ? mix(own, other, strength * share) : color;
        largest = max(largest, share);
    }
}
