#version 330
// At the far plane, so that the sky is shaded only where nothing else is.

uniform mat4 to_world;
uniform vec3 eye;
in vec4 a_position;
out vec3 ray;

void main()
{
    vec4 ahead = to_world * vec4(a_position.xy, 0.9, 1.0);
    ray = ahead.xyz / ahead.w - eye;
    gl_Position = vec4(a_position.xy, 1.0, 1.0);
}
