out vec4 color;
void main()
{
    float x = gl_FragCoord.x - 1.0;
    color = vec4(pow(x, 2.0)); // fault: x is -0.5
}
