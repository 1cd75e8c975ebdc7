#version 330
// The light layer: the mean of what glows among the source pixels under each of
// its own, weighted by area so that no light is gained or lost.
#include "source.glsl"
uniform sampler2D marks;
uniform float threshold, saturation;
const bool gf_aligned_source = true, gf_aligned_marks = true;
out vec4 color;

vec3 glow_at(ivec2 pixel, vec2 size)
{
    vec3 light = max(texelFetch(source, pixel, 0).rgb, 0.0);
    float peak = max(light.r, max(light.g, light.b));
    float excess = max(peak - threshold, 0.0) / max(peak, 1e-4);
    float mark = textureLod(marks, (vec2(pixel) + 0.5) / size, 0.0).a;
    return light * max(excess, clamp(mark, 0.0, 1.0));
}

void main()
{
    vec2 size = vec2(textureSize(source, 0)), span = size / u_resolution;
    vec2 low = floor(gl_FragCoord.xy) * span, high = min(low + span, size);
    vec3 sum = vec3(0.0);
    for (float y = floor(low.y); y < high.y; y++) {
        for (float x = floor(low.x); x < high.x; x++) {
            vec2 share = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
            sum += share.x * share.y * glow_at(ivec2(x, y), size);
        }
    }
    vec3 light = sum / (span.x * span.y);
    float grey = dot(light, vec3(0.2126, 0.7152, 0.0722));
    color = vec4(max(mix(vec3(grey), light, saturation), 0.0), 0.0);
}
