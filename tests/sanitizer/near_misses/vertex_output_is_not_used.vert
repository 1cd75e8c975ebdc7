in vec4 a_position;
out vec2 tint;
out float spare;
void main()
{
    gl_Position = a_position;
    tint.x = 1.0;
    if (u_time > 0.0)
        tint.y = 1.0;
}
