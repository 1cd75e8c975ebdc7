out vec4 color;
void main()
{
    float v;
    if (gl_FragCoord.x < 5.0 || gl_FragCoord.y > 2.0)
        v = 1.0;
    color = vec4(v); // fault: frame 0, at pixel (5, 2)
}
