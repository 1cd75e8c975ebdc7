// red: 8 3 2 3
#version 400
int f(int X)
{
    float a[findMSB(256)], b[bitCount(7u)], c[findLSB(12)], d[findMSB(-9)];
    return ivec4(a.length(), b.length(), c.length(), d.length())[X];
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
