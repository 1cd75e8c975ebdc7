#version 120
uniform float end_fog;
uniform vec4 fog_color;

void main()
{
    gl_Position = ftransform();
    float hidden = min(abs(gl_Position.z) / end_fog, 1.0);
    gl_FrontColor = mix(gl_Color, fog_color, hidden);
}
