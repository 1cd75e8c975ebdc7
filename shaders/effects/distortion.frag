#version 330
#include <goldframe/depth.glsl>
#include "source.glsl"
uniform sampler2D layer, depth;
uniform mat4 projection;
uniform float strength;
const bool gf_aligned_pass = true, gf_aligned_source = true, gf_aligned_layer = true, gf_aligned_depth = true;
in vec2 uv;
out vec4 color;

void main()
{
    vec4 effect = texture(layer, uv);
    vec2 offset = effect.rg * strength * vec2(u_resolution.y / u_resolution.x, 1.0);
    float heat_distance = effect.b / max(effect.a, 1e-5);

    // The layer is empty over what stands in front of the heat, but an offset
    // from beside it could still drag its colours out. So filter by hand, and
    // put this pixel's own colour in place of any that is too near.
    vec2 size = vec2(textureSize(source, 0));
    vec2 at = (uv + offset) * size - 0.5, part = fract(at);
    vec4 own = source_at(uv);
    color = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), share = mix(1.0 - part, part, corner);
        vec2 place = (floor(at) + corner + 0.5) / size;
        float distance_there = gf_view_distance(texture(depth, place).r, projection);
        float behind = smoothstep(0.8, 0.9, distance_there / max(heat_distance, 1e-5));
        color += share.x * share.y * mix(own, source_at(place), behind);
    }
}
