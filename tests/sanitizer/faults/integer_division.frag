out vec4 color;
void main()
{
    int n = int(gl_FragCoord.x) - 2;
    color = vec4(6 / n); // fault: 6 / n divides by zero: n is 0
}
