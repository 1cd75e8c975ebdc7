// red: 1 7 7 7
#version 330
uniform int u_frame;
#define Z u_frame
int f(int X)
{
    int r = 7;
    for (int i = Z; i < 2; i++) {
        switch (X) {
        case 0:
            switch (Z) { default: r = 1; continue; case 5: break; }
            r = 2;
        }
    }
    return r;
}

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f(X)) / 255.0, 0, 0, 1);
}
