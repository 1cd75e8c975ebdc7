// red: 91 92 93 94
#version 330
uniform int u_frame;
#define Z u_frame
#define FOUR(M, i) M(i) M(i + 1) M(i + 2) M(i + 3)
#define NINETEEN(M, i) FOUR(M, i) FOUR(M, i + 4) FOUR(M, i + 8) FOUR(M, i + 12) M(i + 16) M(i + 17) M(i + 18)
#define NINETY_FIVE(M) NINETEEN(M, 0) NINETEEN(M, 19) NINETEEN(M, 38) NINETEEN(M, 57) NINETEEN(M, 76)
#define LABEL(i) case i + 1: t += i + 1; r = t; break;
int f(int c) { int r = 0; switch (c) { case 0: int t; NINETY_FIVE(LABEL) } return r; }

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f(Z + 91 + X)) / 255.0, 0, 0, 1);
}
