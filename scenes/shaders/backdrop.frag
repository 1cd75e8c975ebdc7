#version 330
// A gradient from the bottom of the pass to its top.
uniform vec3 bottom, top;
in vec2 uv;
out vec4 color;

void main()
{
    color = vec4(mix(bottom, top, uv.y), 1.0);
}
