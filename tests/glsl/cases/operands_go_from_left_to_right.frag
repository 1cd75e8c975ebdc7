// red: 11 6 13 12
#version 330
uniform int u_frame;
#define Z u_frame
int pair(int a, int b) { return 10 * a + b; }
int keep(inout int a, int b) { return 10 * a + b; }
int f(int X)
{
    int a = Z + 1, b = Z + 1;
    if (X == 0) return pair(a, a++);
    if (X == 1) return b + (b = 5);
    if (X == 2) return keep(a, a += 2);
    ivec2 v = ivec2(a, ++a);
    return pair(v.x, v.y);
}

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f(X)) / 255.0, 0, 0, 1);
}
