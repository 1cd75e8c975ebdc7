#version 330
uniform sampler2D wisp_map;
uniform vec3 eye, fog_color;
uniform float end_fog, wisps, blown;
in vec3 v_position, v_normal;
in vec4 v_color;
out vec4 color;

const int SAMPLES = 8;

// Wisps lie low, and lean with the wind as they rise.
float wisp_at(vec3 p)
{
    vec2 place = vec2(p.x - blown + 1.5 * p.y, p.z + 2.0 * p.y) * vec2(0.05, 0.08);
    return smoothstep(0.45, 0.8, textureLod(wisp_map, place, 0.0).r) * exp(-0.6 * max(p.y, 0.0));
}

void main()
{
    vec3 normal = normalize(v_normal), way = v_position - eye;
    float sun = max(dot(normal, normalize(vec3(0.7, 0.6, 0.4))), 0.0);
    vec3 surface = v_color.rgb * (0.42 + 0.14 * normal.y + 0.55 * sun);

    float far = length(way), crossed = 0.0;
    for (int i = 0; i < SAMPLES; i++)
        crossed += wisp_at(eye + way * (float(i) + 0.5) / float(SAMPLES));
    float seen = max(1.0 - far / end_fog, 0.0) * exp(-0.55 * wisps * far * crossed / float(SAMPLES));
    color = vec4(mix(fog_color, surface, seen), 1.0);
}
