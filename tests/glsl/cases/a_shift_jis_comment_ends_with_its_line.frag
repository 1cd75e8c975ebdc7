// red: 2 2 2 2
int r = 1;
int f()
{
    // ‰Â”\
    r = 2;
    return r;
}

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f()) / 255.0, 0, 0, 1);
}
