out vec4 color;
void main()
{
    float a[4];
    for (int i = 0; i < 3; i++)
        a[i] = 0.5;
    color = vec4(a[int(gl_FragCoord.y)]); // fault: 'a[int(gl_FragCoord.y)]' is used
}
