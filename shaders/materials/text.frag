#version 330

uniform sampler2D letters;

in vec2 v_uv;
in vec4 v_color;
out vec4 color;

void main()
{
    color = texture(letters, v_uv) * vec4(v_color.rgb, 1.0) * v_color.a;
}
