// red: 86 87 88 89
#version 330
uniform int u_frame;
#define Z u_frame
#define FOUR(M, i) M(i) M(i + 1) M(i + 2) M(i + 3)
#define NINETEEN(M, i) FOUR(M, i) FOUR(M, i + 4) FOUR(M, i + 8) FOUR(M, i + 12) M(i + 16) M(i + 17) M(i + 18)
#define TEST(i) if (c == i) return i + 1;
int f5(int c) { return 255; }
int f4(int c) { NINETEEN(TEST, 76) return f5(c); }
int f3(int c) { NINETEEN(TEST, 57) return f4(c); }
int f2(int c) { NINETEEN(TEST, 38) return f3(c); }
int f1(int c) { NINETEEN(TEST, 19) return f2(c); }
int f0(int c) { NINETEEN(TEST, 0) return f1(c); }

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f0(Z + 85 + X)) / 255.0, 0, 0, 1);
}
