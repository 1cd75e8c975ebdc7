// Smooth value noise from 0 to 1, with cells one unit wide.
#pragma once
#include "hash.glsl"

float gf_noise(vec2 p)
{
    ivec2 cell = ivec2(floor(p));
    vec2 part = smoothstep(0.0, 1.0, p - floor(p));
    return mix(mix(gf_random(cell), gf_random(cell + ivec2(1, 0)), part.x),
               mix(gf_random(cell + ivec2(0, 1)), gf_random(cell + 1), part.x),
               part.y);
}

// Octaves of it, each twice as fine and half as strong as the last.
float gf_fractal_noise(vec2 p, int octaves)
{
    float sum = 0.0, total = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * gf_noise(p);
        total += weight;
        weight *= 0.5;
        p = p * 2.0 + 17.0;
    }
    return sum / total;
}
