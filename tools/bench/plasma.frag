#version 330
// A light shader, so that saving its frames costs about as much as drawing them.
uniform float u_time;
uniform vec2 u_resolution;
out vec4 color;

void main()
{
    vec2 p = (2.0 * gl_FragCoord.xy - u_resolution) / u_resolution.y;
    float v = sin(5.0 * p.x + u_time) + sin(4.0 * p.y - 1.3 * u_time) +
              sin(3.0 * (p.x + p.y) + 0.7 * u_time) + sin(7.0 * length(p) - u_time);
    color = vec4(0.5 + 0.5 * cos(v + vec3(0, 2, 4)), 1);
}
