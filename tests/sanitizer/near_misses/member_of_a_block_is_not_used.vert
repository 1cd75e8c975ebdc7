in vec4 a_position;
out Surface { vec2 uv; vec3 normal; };
void main()
{
    gl_Position = a_position;
    uv = a_position.xy;
}
