in vec2 tint;
out vec4 color;
void main()
{
    color = vec4(tint, 0, 1);
}
