in Surface { vec2 uv; vec3 normal; } surface;
out vec4 color;
void main()
{
    color = vec4(surface.uv, 0, 1);
}
