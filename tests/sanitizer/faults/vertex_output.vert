in vec4 a_position;
out vec2 tint;
void main()
{
    gl_Position = a_position;
    tint = vec2(1, sqrt(a_position.x)); // fault: a_position.x is -1
}
