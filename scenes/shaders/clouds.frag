#version 330
uniform sampler2D map;
uniform float perturbation, layer_mix, cover, shoulder;
uniform vec3 tint, horizon, zenith;
in vec4 first, second;
in float nearness, height;
out vec4 color;

float layer(vec4 places)
{
    vec2 shift = texture(map, places.xy).rg * 2.0 - 1.0;
    return texture(map, places.zw + perturbation * shift).a;
}

// Clamps to 1, but bends towards it over the last `shoulder`, as film does.
vec3 limit(vec3 light)
{
    vec3 over = max(light - 1.0 + shoulder, 0.0);
    return light - over + shoulder * (1.0 - exp(-over / max(shoulder, 1e-6)));
}

void main()
{
    float cloud = mix(layer(first / nearness), layer(second / nearness), layer_mix);
    float thickness = max((cloud - 1.0 + cover) * 2.3 + 0.16, 0.0);
    // Doubled and limited, one tint gives brown, orange and cream.
    vec3 lit = limit(2.0 * thickness * tint);
    color = vec4(mix(mix(horizon, zenith, height), lit, smoothstep(0.0, 0.55, thickness)), 1.0);
}
