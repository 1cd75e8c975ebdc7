out vec4 color;
void main()
{
    int n = int(gl_FragCoord.x);
    color = vec4(1);
    color[n++ - 1] *= 0.5; // fault: color[n++ - 1] is out of range for vec4
}
