out vec4 color;
void main()
{
    int n = int(gl_FragCoord.x);
    color = vec4(n == 0 ? 0 : 6 / n);
}
