// A heavy shader in Shadertoy's style: a ray-marched fractal landscape with soft
// shadows and fog.
float lattice(vec2 cell)
{
    uvec2 u = uvec2(ivec2(cell) + 4096);
    uint h = (u.x * 2654435761u ^ u.y * 2246822519u) * 3266489917u;
    return float(h >> 8) / 16777216.0;
}

float noise(vec2 p)
{
    vec2 cell = floor(p), f = smoothstep(0.0, 1.0, p - cell);
    return mix(mix(lattice(cell), lattice(cell + vec2(1, 0)), f.x),
               mix(lattice(cell + vec2(0, 1)), lattice(cell + 1.0), f.x), f.y);
}

float above(vec3 p)
{
    vec2 q = 0.3 * p.xz;
    float height = 0.0, weight = 2.0;
    for (int octave = 0; octave < 6; octave++) {
        height += weight * noise(q);
        q = mat2(1.6, 1.2, -1.2, 1.6) * q;
        weight *= 0.45;
    }
    return p.y - height;
}

float sunlight(vec3 p, vec3 sun)
{
    float light = 1.0;
    for (float t = 0.1; t < 8.0; t *= 1.3)
        light = min(light, 12.0 * above(p + t * sun) / t);
    return max(light, 0.0);
}

void mainImage(out vec4 color, in vec2 pixel)
{
    vec2 screen = (2.0 * pixel - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(0, 4, iTime), ray = normalize(vec3(screen.x, screen.y - 0.6, 1.8));
    vec3 sun = normalize(vec3(0.7, 0.4, 0.3)), sky = vec3(0.6, 0.7, 0.9) - 0.5 * ray.y;
    float t = 0.1;
    for (int step = 0; step < 120 && t < 60.0; step++) {
        float gap = above(eye + t * ray);
        if (gap < 0.001 * t)
            break;
        t += 0.6 * gap;
    }
    vec3 p = eye + t * ray;
    vec2 e = vec2(0.002 * t, 0);
    vec3 normal = normalize(vec3(above(p + e.xyy), above(p + e.yxy), above(p + e.yyx)) - above(p));
    vec3 ground = vec3(0.7, 0.4, 0.25) * (0.15 + max(dot(normal, sun), 0.0) * sunlight(p, sun));
    color = vec4(sqrt(mix(ground, sky, smoothstep(2.0, 60.0, t))), 1);
}
