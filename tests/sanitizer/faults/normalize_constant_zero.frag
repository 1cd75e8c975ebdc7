out vec4 color;
void main()
{
    color = vec4(normalize(vec3(0)), 1); // fault: length zero
}
