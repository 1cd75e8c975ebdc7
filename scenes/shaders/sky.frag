#version 330
// An evening sky, warmer towards the sun, with a sheet of streaky cloud.

uniform vec3 sun, horizon;
uniform sampler2D grain;
uniform float drift;
in vec3 ray;
out vec4 color;

void main()
{
    vec3 way = normalize(ray);
    float height = max(way.y, 0.0);
    float sunward = smoothstep(-0.75, 0.55, dot(way, normalize(sun)));

    vec3 low = mix(vec3(0.80, 0.58, 0.66), vec3(1.12, 0.78, 0.56), sunward);
    vec3 high = mix(vec3(0.17, 0.26, 0.52), vec3(0.38, 0.53, 0.8), sunward);
    vec3 sky = mix(horizon, low, smoothstep(0.0, 0.06, height));
    sky = mix(sky, high, 1.0 - exp(-9.0 * max(height - 0.035, 0.0) * smoothstep(0.0, 0.14, height)));

    vec2 sheet = way.xz / (height + 0.12) * vec2(0.035, 0.085) + vec2(drift, 0.3);
    float cloud = textureLod(grain, sheet, 0.0).g;
    float lit = cloud - textureLod(grain, sheet + vec2(-0.004, -0.012), 0.0).g;
    vec3 tint = mix(vec3(0.62, 0.47, 0.6), vec3(1.05, 0.78, 0.6), clamp(0.35 + 0.5 * sunward + 3.0 * lit, 0.0, 1.0));
    float cover = smoothstep(0.5, 0.75, cloud) * smoothstep(0.02, 0.1, height);
    color = vec4(mix(sky, tint, 0.85 * cover), 1.0);
}
