// red: 5 0 0 0
#version 330
uniform int u_frame;
#define Z u_frame
float g[2000];
float sum(float a[200]) { return a[199] + a[Z]; }
float f(int X)
{
    float t[1024], whole[200];
    struct { vec4 data[100]; } s;
    t[Z + 1000] += 2.0;
    g[1999 + Z] = 3.0;
    return t[1000 + X] + g[1999 - X] + sum(whole) + s.data[X].w;
}

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f(X)) / 255.0, 0, 0, 1);
}
