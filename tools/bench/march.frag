#version 330
// Sphere tracing over a uniform array, written as plainly as a tutorial would.
uniform vec4 spheres[16];
uniform float u_time;
uniform vec2 u_resolution;
out vec4 color;

float nearest(vec3 p)
{
    float d = 1e9;
    for (int i = 0; i < 16; i++)
        d = min(d, distance(p, spheres[i].xyz) - spheres[i].w);
    return d;
}

vec3 normal_at(vec3 p)
{
    vec2 e = vec2(0.01, 0);
    return normalize(vec3(nearest(p + e.xyy) - nearest(p - e.xyy),
                          nearest(p + e.yxy) - nearest(p - e.yxy),
                          nearest(p + e.yyx) - nearest(p - e.yyx)));
}

void main()
{
    vec2 screen = (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y;
    vec3 p = vec3(sin(u_time), 0, 14);
    vec3 ray = normalize(vec3(screen, -2));
    color = vec4(0.1, 0.2, 0.4, 1);
    for (int step = 0; step < 50; step++) {
        float d = nearest(p);
        if (d < 0.001) {
            float light = max(dot(normal_at(p), vec3(0.48, 0.6, 0.64)), 0.1);
            color = vec4(light * vec3(1, 0.8, 0.2), 1);
            break;
        }
        if (d > 1000.0)
            break;
        p += d * ray;
    }
}
