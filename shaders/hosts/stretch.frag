#version 330
// Shows a buffer of any size over the whole frame.
uniform sampler2D gf_source;

in vec2 uv;
out vec4 color;

void main()
{
    color = texture(gf_source, uv);
}
