in vec4 a_position;
out vec2 tint; // fault: 'tint' is left unset (its component y)
void main()
{
    gl_Position = a_position;
    tint.x = 1.0;
}
