void count(float end, out int n)
{
    for (n = 0; n < 4; n++) {
        if (float(n) > end)
            break;
    }
}
out vec4 color;
void main()
{
    int n;
    count(log(3.0 - gl_FragCoord.x), n); // fault: at pixel (3, 0)
    color = vec4(n) / 4.0;
}
