// Picks a mipmap level from the distance. Drivers' own choices differ enough to
// show, once a shader turns the value into a bump or an edge.
#pragma once

uniform mat4 projection;
uniform vec2 pass_size;

// `repeats` is how often the texture repeats in one unit of the scene.
vec4 sample_detail(sampler2D map, vec2 uv, float repeats)
{
    float pixel = 2.0 / (projection[1][1] * pass_size.y * gl_FragCoord.w);
    return textureLod(map, uv, log2(max(pixel * repeats * float(textureSize(map, 0).x), 1e-6)));
}
