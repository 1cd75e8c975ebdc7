void fill(inout vec3 v) { v = vec3(0.5); }
out vec4 color;
void main()
{
    vec3 v;
    fill(v);
    color = vec4(v, 1);
}
