float level(int i)
{
    switch (i % 2) {
    case 0:
        return 0.2;
    case 1:
        return 0.4;
    }
}
out vec4 color;
void main()
{
    color = vec4(level(int(gl_FragCoord.x)));
}
