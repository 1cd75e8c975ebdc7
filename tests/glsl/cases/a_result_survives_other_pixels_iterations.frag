// red: 77 77 217 13
#version 330
uniform int u_frame;
#define Z u_frame
uniform int U = 0;
int f(int X)
{
    int r = 1;
    for (int j = 0; j < 2; j++) {
        int k = 0;
        do { r = (r + 1) * 31 + U; } while (++k < X);
        r *= 5;
    }
    return r & 255;
}

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f(X)) / 255.0, 0, 0, 1);
}
