out vec4 color;
void main()
{
    vec2 a[400];
    for (int i = 0; i < 7; i++)
        a[i] = vec2(0.5);
    color = a[int(gl_FragCoord.x)].xyxy; // fault: at pixel (7, 0)
}
