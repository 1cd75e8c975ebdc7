#version 330
// Averages the neighbours whose blur reaches this pixel, along a spiral.
uniform sampler2D colors, radii;
uniform vec2 u_resolution;
uniform float limit;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 spill; // the blur that nearer things bring here

const int TAPS = 40;
const mat2 GOLDEN_TURN = mat2(-0.73736888, 0.67549029, -0.67549029, -0.73736888);

void main()
{
    vec2 pixel = 1.0 / u_resolution, direction = vec2(1.0, 0.0);
    float own = textureLod(radii, gl_FragCoord.xy * pixel, 0.0).r * u_resolution.y;
    vec4 sum = textureLod(colors, gl_FragCoord.xy * pixel, 0.0);
    float total = 1.0, spilt = 0.0;
    for (int i = 1; i <= TAPS; i++) {
        // Taps crowd towards the centre, so that a slight blur has some too.
        float part = float(i) / float(TAPS);
        direction = GOLDEN_TURN * direction;
        // Whole pixels: filtering would mix sharp things into blurred ones.
        vec2 offset = round(part * limit * u_resolution.y * direction);
        vec2 at = (gl_FragCoord.xy + offset) * pixel;
        float reach = length(offset), other = textureLod(radii, at, 0.0).r * u_resolution.y;
        // What lies behind cannot spread further than this pixel's own blur.
        float radius = abs(min(other, abs(own)));
        float weight = part * smoothstep(-0.5, 0.5, radius - reach) * 8.0;
        sum += weight * textureLod(colors, at, 0.0);
        total += weight;
        spilt += weight * max(min(own, 0.0) - other, 0.0);
    }
    color = sum / total;
    spill = vec4(spilt / total / u_resolution.y);
}
