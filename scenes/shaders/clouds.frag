#version 330
uniform sampler2D map;
uniform float perturbation, layer_mix, cover;
uniform vec3 tint, horizon, zenith;
in vec4 first, second;
in float nearness, height;
out vec4 color;

float layer(vec4 places)
{
    vec2 shift = texture(map, places.xy).rg * 2.0 - 1.0;
    return texture(map, places.zw + perturbation * shift).a;
}

void main()
{
    float cloud = mix(layer(first / nearness), layer(second / nearness), layer_mix);
    float thickness = clamp((cloud - 1.0 + cover) * 2.3 + 0.16, 0.0, 1.0);
    // Doubled and clamped, one tint gives brown, orange, yellow and white.
    vec3 lit = clamp(2.0 * thickness * tint, 0.0, 1.0);
    color = vec4(mix(mix(horizon, zenith, height), lit, smoothstep(0.0, 0.55, thickness)), 1.0);
}
