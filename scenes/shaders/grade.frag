#version 330
// Rolls highlights off instead of clipping them, and darkens the corners.

uniform sampler2D source;
in vec2 v_uv;
out vec4 color;

void main()
{
    const float knee = 0.78;
    vec2 offset = v_uv - 0.5;
    vec3 light = texture(source, v_uv).rgb * (1.04 - 0.42 * dot(offset, offset));
    vec3 over = max(light - knee, 0.0);
    light = min(light, knee) + (1.0 - knee) * (1.0 - exp(-over / (1.0 - knee)));
    color = vec4(mix(light, smoothstep(0.0, 1.0, light), 0.25), 1.0);
}
