float level(float x) // fault: 'level' ends without returning a value
{
    if (x < 4.0)
        return 1.0;
}
out vec4 color;
void main()
{
    color = vec4(level(gl_FragCoord.x));
}
