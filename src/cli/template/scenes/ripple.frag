#version 330
uniform vec2 u_resolution;
uniform float rings, phase;
uniform vec3 tint;
out vec4 color;

void main()
{
    float radius = length(gl_FragCoord.xy - 0.5 * u_resolution) / u_resolution.y;
    float wave = 0.5 + 0.5 * cos(6.2831853 * (radius * rings - phase));
    color = vec4(tint * (0.06 + wave * wave * wave * exp(-2.0 * radius)), 1.0);
}
