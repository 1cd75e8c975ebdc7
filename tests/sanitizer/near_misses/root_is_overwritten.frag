out vec4 color;
void main()
{
    float h = 3.0 - gl_FragCoord.x, r = sqrt(h);
    if (h < 0.0)
        r = 0.0;
    color = vec4(r);
}
