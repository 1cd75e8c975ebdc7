// red: 7 8 9 10
#version 120
float a[];
int f(int X)
{
    float b[];
    a[2] = 4.0;
    b[1] = 3.0;
    return X + int(a[0] + a[2] + b[0] + b[1]);
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
