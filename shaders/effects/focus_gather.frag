#version 330
// Averages the neighbours whose blur reaches this pixel, along a spiral.
uniform sampler2D colors, radii;
uniform vec2 u_resolution;
uniform float limit;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 spill; // the blur that nearer things bring here

const int TAPS = 40;
const float GOLDEN_ANGLE = 2.39996323;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = texelFetch(radii, pixel, 0).r * u_resolution.y;
    vec4 sum = texelFetch(colors, pixel, 0);
    float total = 1.0, spilt = 0.0;
    for (int i = 1; i <= TAPS; i++) {
        // Taps crowd towards the centre, so that a slight blur has some too.
        float part = float(i) / float(TAPS), angle = float(i) * GOLDEN_ANGLE;
        // Whole pixels: filtering would mix sharp things into blurred ones.
        vec2 offset = round(part * limit * u_resolution.y * vec2(cos(angle), sin(angle)));
        ivec2 at = clamp(pixel + ivec2(offset), ivec2(0), ivec2(u_resolution) - 1);
        float reach = length(offset), other = texelFetch(radii, at, 0).r * u_resolution.y;
        // What lies behind cannot spread further than this pixel's own blur.
        float radius = abs(min(other, abs(own)));
        float weight = part * smoothstep(reach - 0.5, reach + 0.5, radius) * 8.0;
        sum += weight * texelFetch(colors, at, 0);
        total += weight;
        spilt += weight * max(min(own, 0.0) - other, 0.0);
    }
    color = sum / total;
    spill = vec4(spilt / total / u_resolution.y);
}
