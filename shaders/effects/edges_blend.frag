#version 330
// Follows each stair of an edge to its ends, imagines the straight line that it
// stands for, and takes from the neighbour the area that the line cuts off.
#include "source.glsl"
uniform sampler2D edges;
uniform float strength;
const bool gf_aligned_pass = true, gf_aligned_source = true;
in vec2 uv;
out vec4 color;

const int LONGEST_RUN = 12;

// A bit for each side of a pixel that is an edge, in the order of `edges`.
int sides_at(vec2 place)
{
    return int(dot(textureLod(edges, place / u_resolution, 0.0), vec4(1, 2, 4, 8)) + 0.5);
}

vec2 towards(int side)
{
    return (side < 2 ? vec2(1, 0) : vec2(0, 1)) * float(1 - 2 * (side & 1));
}

// Walks out through the side `along` while `across` is an edge. Returns the
// length of that run, and 1 if an edge ends it.
ivec2 follow(int sides, int across, int along)
{
    int run = 0, ended = sides >> along & 1;
    while (run < LONGEST_RUN && ended == 0) {
        int next = sides_at(gl_FragCoord.xy + float(run + 1) * towards(along));
        if ((next >> across & 1) == 0)
            break;
        ended = next >> along & 1;
        run++;
    }
    return ivec2(run, ended);
}

// The line is half a pixel deep at a stair's end, and meets the edge midway.
float area_from_end(int from_end, int total)
{
    float near = float(from_end), far = min(near + 1.0, 0.5 * float(total));
    return max(far - near, 0.0) * 0.5 * (1.0 - (near + far) / float(total));
}

float share_of_neighbour(int sides, int across)
{
    ivec2 ahead = follow(sides, across, across ^ 2), behind = follow(sides, across, across ^ 3);
    int total = ahead.x + behind.x + 1;
    return float(ahead.y) * area_from_end(ahead.x, total) + float(behind.y) * area_from_end(behind.x, total);
}

void main()
{
    int sides = sides_at(gl_FragCoord.xy);
    vec4 own = source_at(uv);
    color = own;
    float largest = 0.0;
    // A loop, so that in software a block with no edge pays for one side, not four.
    for (int side = 0; sides >> side != 0; side++) {
        float share = float(sides >> side & 1) * share_of_neighbour(sides, side);
        vec4 other = source_at(uv + towards(side) / u_resolution);
        color = share > largest ? mix(own, other, strength * share) : color;
        largest = max(largest, share);
    }
}
