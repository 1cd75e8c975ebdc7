out vec4 color;
void main()
{
    float a[400];
    for (int i = 0; i < 8; i++)
        a[i] = 0.5;
    color = vec4(a[int(gl_FragCoord.x)]);
}
