// Hides the line where a sprite cuts into something solid.
#pragma once

uniform sampler2D depth;
uniform float softness;
uniform vec2 pass_size;
uniform mat4 view, unproject;

// Falls from 1 to 0 as a point of a sprite of `size` nears what is behind it.
float soft_edge(vec3 position, float size)
{
    ivec2 texel = ivec2(gl_FragCoord.xy / pass_size * vec2(textureSize(depth, 0)));
    float stored = texelFetch(depth, texel, 0).r;
    vec4 solid = unproject * vec4(0.0, 0.0, 2.0 * stored - 1.0, 1.0);
    float gap = (view * vec4(position, 1.0)).z - solid.z / solid.w;
    return stored < 1.0 ? smoothstep(0.0, max(softness * size, 1e-6), gap) : 1.0;
}
