out vec4 color;
void main()
{
    vec3 v;
    v.xz = vec2(0.5);
    color = vec4(v, 1); // fault: (its component y)
}
