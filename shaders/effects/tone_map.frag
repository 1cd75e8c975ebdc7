#version 330
#include "straight.glsl"
uniform float gain;
in vec2 uv;
out vec4 color;

// Narkowicz's fit to the ACES film curve.
vec3 aces(vec3 x) { return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14); }

// Khronos PBR Neutral: keeps hues, and changes little below 0.8.
vec3 neutral(vec3 x)
{
    const float fresnel = 0.04, knee = 0.8 - fresnel, room = 1.0 - knee, fading = 0.15;
    float least = min(min(x.r, min(x.g, x.b)), 2.0 * fresnel);
    x -= least - least * least / (4.0 * fresnel);
    float peak = max(x.r, max(x.g, x.b));
    if (peak <= knee)
        return x;
    float rolled = 1.0 - room * room / (peak + room - knee);
    return mix(vec3(rolled), x * rolled / peak, 1.0 / (fading * (peak - rolled) + 1.0));
}

vec3 reinhard(vec3 x) { return x / (1.0 + x); }

vec3 clip(vec3 x) { return x; }

void main()
{
    vec4 texel = source_at(uv);
    float coverage = coverage_of(texel);
    // The upper limit keeps an infinity from becoming NaN.
    vec3 shown = clamp(CURVE(clamp(texel.rgb / coverage * gain, 0.0, 1e9)), 0.0, 1.0);
    vec3 encoded = mix(12.92 * shown, 1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, shown));
    color = vec4(encoded * coverage, texel.a);
}
