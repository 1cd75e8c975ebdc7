#pragma once

uniform vec3 light_direction;
uniform vec4 shadow_area;

// From the world to the sun's view of the shadowed ball, -1 to 1 on each axis.
// Depth reaches twice as far, for things that cast shadows into the ball.
vec3 shadow_space(vec3 position)
{
    vec3 back = normalize(light_direction);
    vec3 right = normalize(cross(abs(back.y) < 0.99 ? vec3(0, 1, 0) : vec3(0, 0, -1), back));
    vec3 offset = (position - shadow_area.xyz) / shadow_area.w;
    return vec3(dot(offset, right), dot(offset, cross(back, right)), -0.5 * dot(offset, back));
}
