#version 330
// Shadertoy's keyboard image, from scripted keys. A column is a key code; the
// rows are "is down", "went down in this frame" and "toggled".
uniform int gf_codes[GF_KEYS];
uniform float gf_states[GF_KEYS];
uniform sampler2D gf_before;

out vec4 color;

void main()
{
    ivec2 cell = ivec2(gl_FragCoord.xy);
    bool down = false;
    for (int i = 0; i < GF_KEYS; i++)
        down = down || (gf_codes[i] == cell.x && gf_states[i] >= 0.5);

    bool pressed = down && texelFetch(gf_before, ivec2(cell.x, 0), 0).r < 0.5;
    bool toggled = pressed != texelFetch(gf_before, ivec2(cell.x, 2), 0).r > 0.5;
    color = vec4(vec3(down, pressed, toggled)[cell.y], 0.0, 0.0, 1.0);
}
