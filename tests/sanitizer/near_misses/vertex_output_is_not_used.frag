in vec2 tint;
out vec4 color;
void main()
{
    color = vec4(tint.x, u_time > 0.0 ? tint.y : 0.0, 0, 1);
}
