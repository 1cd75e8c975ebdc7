#version 330
uniform sampler2D picture, map;
uniform float strength, scroll;
in vec2 v_uv;
in vec4 v_color;
out vec4 color;

void main()
{
    vec2 push = texture(map, v_uv - vec2(0.0, scroll)).rg * 2.0 - 1.0;
    float heat = 1.0 - v_uv.y;
    color = v_color * texture(picture, v_uv + push * strength * heat);
}
