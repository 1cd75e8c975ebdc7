out vec4 color;
void main()
{
    float h = 3.0 - gl_FragCoord.x;
    color = vec4(sqrt(h));
    if (h < 0.0)
        discard;
}
