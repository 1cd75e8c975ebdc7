// Random values from integers. Unlike fract(sin(x) * 43758.5), they are the
// same on every driver and processor. Needs GLSL 130 or ES 300.
#pragma once

uint gf_hash(uint x)
{
    x = (x ^ (x >> 16)) * 0x7FEB352Du;
    x = (x ^ (x >> 15)) * 0x846CA68Bu;
    return x ^ (x >> 16);
}

// Each is uniform in [0, 1).
float gf_random(int i)
{
    return float(gf_hash(uint(i) + 0x9E3779B9u) >> 8) / 16777216.0;
}

float gf_random(ivec2 p)
{
    return gf_random(p.x + int(gf_hash(uint(p.y))));
}

float gf_random(ivec3 p)
{
    return gf_random(ivec2(p.x, p.y + int(gf_hash(uint(p.z)))));
}
