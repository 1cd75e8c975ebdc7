#version 330
// Colours each pixel by the mean age of the particles in it.
uniform usampler2D weight, age;
uniform float gain;
in vec2 uv;
out vec4 color;

void main()
{
    float light = float(texture(weight, uv).r);
    float mean_age = float(texture(age, uv).r) / max(light, 1.0);
    vec3 tint = mix(vec3(1.0, 0.5, 0.12), vec3(0.95, 0.12, 0.35), smoothstep(0.05, 0.35, mean_age));
    tint = mix(tint, vec3(0.1, 0.4, 1.0), smoothstep(0.3, 0.65, mean_age));
    vec3 night = vec3(0.02, 0.025, 0.07) * (1.4 - length(uv - 0.5));
    color = vec4(1.0 - exp(-night - tint * 0.3 * gain * light / 4096.0), 1.0);
}
