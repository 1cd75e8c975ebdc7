out vec4 color;
void main()
{
    float d = gl_FragCoord.x - 0.5;
    color = vec4(sin(d) / d); // fault: sin(d) / d divides zero by zero
}
