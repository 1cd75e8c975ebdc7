#version 330
// Bands of grey and of six hues, in linear light that doubles `stops` times from left to right.

uniform float stops;
in vec2 uv;
out vec4 color;

void main()
{
    float band = floor(uv.y * 7.0);
    vec3 hue = 0.52 + 0.48 * cos(band * 1.0472 + vec3(0.0, 2.0944, 4.1888));
    color = vec4((band > 5.0 ? vec3(1.0) : hue * hue) * exp2(stops * (uv.x - 0.6)), 1.0);
}
