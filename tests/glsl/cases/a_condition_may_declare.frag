// red: 10 11 12 13
#version 330
uniform int u_frame;
#define Z u_frame
int n = 0;
bool more() { return n++ < 9; }
int heavy(int k) { return k + 9; }
int f(int X)
{
    int r = 0;
    while (bool b = more()) {
        if (b && n > X) { r = heavy(n); break; }
    }
    return r;
}

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f(X)) / 255.0, 0, 0, 1);
}
