in Surface { vec2 uv; flat int id; };
out vec4 color;
void main()
{
    color = vec4(uv, id, 1);
}
