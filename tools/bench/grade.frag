#version 330
// A light filter: more contrast, warmer, and darker towards the corners.
uniform sampler2D video;
uniform vec2 u_resolution;
out vec4 color;

void main()
{
    vec2 uv = gl_FragCoord.xy / u_resolution;
    vec3 graded = smoothstep(0.0, 1.0, texture(video, uv).rgb) * vec3(1.0, 0.96, 0.9);
    color = vec4(graded * (1.0 - dot(uv - 0.5, uv - 0.5)), 1.0);
}
