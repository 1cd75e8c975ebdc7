float side(float x)
{
    if (x > 1.0)
        return 0.25;
    return 0.75;
}
out vec4 color;
void main()
{
    color = vec4(side(sqrt(3.0 - gl_FragCoord.x))); // fault: at pixel (3, 0)
}
