out vec4 color;
void main()
{
    vec4 v = vec4(0.5);
    color = vec4(v[int(gl_FragCoord.y) - 1]); // fault: is -1
}
