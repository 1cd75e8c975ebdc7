#version 330
// A desert road under a low sun: straight lines, for a haze to bend.
#include <goldframe/noise.glsl>
uniform vec2 u_resolution;
out vec4 color;

const float HORIZON = 0.4;
const vec2 SUN = vec2(0.3, 0.07);
const vec3 GLARE = vec3(1.0, 0.8, 0.52);

// How much of a pixel lies inside a shape whose edge is `outside` away.
float cover(float outside, float pixel)
{
    return clamp(0.5 - outside / pixel, 0.0, 1.0);
}

float box(vec2 p, vec2 centre, vec2 reach, float pixel)
{
    vec2 within = min(p + 0.5 * pixel, centre + reach) - max(p - 0.5 * pixel, centre - reach);
    return max(within.x, 0.0) * max(within.y, 0.0) / (pixel * pixel);
}

vec3 sky(vec2 p, float pixel)
{
    vec3 c = mix(GLARE, vec3(0.93, 0.45, 0.3), smoothstep(0.0, 0.26, p.y));
    c = mix(c, vec3(0.2, 0.22, 0.48), smoothstep(0.12, 0.68, p.y));
    float streaks = gf_fractal_noise(vec2(2.2, 20.0) * p + vec2(3.0, p.x * 1.5), 4);
    c = mix(c, vec3(1.0, 0.62, 0.48), 0.55 * smoothstep(0.52, 0.8, streaks) * smoothstep(0.1, 0.3, p.y));
    float from_sun = distance(p, SUN);
    c += vec3(0.5, 0.28, 0.08) * exp(-5.0 * from_sun);
    return mix(c, vec3(1.0, 0.97, 0.82), cover(from_sun - 0.135, pixel));
}

vec3 mesas(vec3 c, vec2 p, float pixel)
{
    for (int i = 0; i < 3; i++) {
        float near = float(i) / 2.0, x = p.x * (3.4 - 0.9 * near) + 7.3 * float(i) + 21.0;
        float land = gf_fractal_noise(vec2(x, 0.5), 2) + 0.22 * near * (abs(p.x) - 0.6);
        float top = 0.05 * smoothstep(0.3, 0.58, land) + (0.04 + 0.06 * near) * smoothstep(0.54, 0.6, land) +
                    0.012 * gf_fractal_noise(vec2(x * 14.0, 4.5), 3) - 0.006 * near;
        vec3 rock = mix(vec3(0.86, 0.52, 0.42), vec3(0.42, 0.17, 0.2), near);
        rock *= 1.0 - 0.2 * near * gf_noise(vec2(x * 2.0, p.y * 110.0));
        rock = mix(GLARE * 0.9, rock, 0.55 + 0.45 * smoothstep(0.0, 0.07, p.y));
        c = mix(c, rock, cover(p.y - top, pixel * length(vec2(1.0, dFdx(top) / pixel))));
    }
    return c;
}

// The eye is one unit above the ground, so the distance is 1 / `below`.
vec3 ground(vec2 p, float pixel)
{
    float below = max(-p.y, 1e-3), side = abs(p.x);
    vec2 place = vec2(p.x, 1.0) / below;
    float grain = (gf_fractal_noise(place * vec2(1.6, 2.4), 4) - 0.5) * smoothstep(0.02, 0.16, below);
    vec3 c = vec3(0.78, 0.42, 0.22) * (1.0 + 0.55 * grain);
    c = mix(c, vec3(0.2, 0.16, 0.2) * (1.0 + 0.25 * grain), cover(side - 1.25 * below, 1.6 * pixel));
    c = mix(c, vec3(0.95, 0.88, 0.8), cover(abs(side - 1.13 * below) - 0.028 * below, 1.5 * pixel));
    float blur = 0.8 * pixel / (below * below);
    float dash = mix(cover(abs(fract(place.y * 0.8) - 0.5) - 0.28, blur), 0.56, smoothstep(0.3, 0.8, blur));
    c = mix(c, vec3(1.0, 0.78, 0.2), dash * cover(side - 0.04 * below, pixel));
    return mix(c, GLARE * 0.92, 0.9 * exp(-16.0 * below));
}

vec3 poles(vec3 c, vec2 p, float pixel)
{
    for (int i = 11; i >= 0; i--) {
        float size = 1.0 / (3.6 + 2.6 * float(i));
        vec2 foot = vec2(-2.3, -1.0) * size;
        float wood = max(box(p, foot + vec2(0.0, 1.4) * size, vec2(0.03, 1.4) * size, pixel),
                         max(box(p, foot + vec2(0.0, 2.6) * size, vec2(0.36, 0.022) * size, pixel),
                             box(p, foot + vec2(0.0, 2.35) * size, vec2(0.26, 0.022) * size, pixel)));
        c = mix(c, mix(vec3(0.14, 0.07, 0.1), GLARE * 0.8, 0.05 * float(i)), wood);
    }
    return c;
}

void main()
{
    float pixel = 1.0 / u_resolution.y;
    vec2 p = (gl_FragCoord.xy - u_resolution * vec2(0.5, HORIZON)) * pixel;
    vec3 c = mix(mesas(sky(p, pixel), p, pixel), ground(p, pixel), cover(p.y, pixel));
    color = vec4(poles(c, p, pixel), 1.0);
}
