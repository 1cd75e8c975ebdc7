// red: 122 122 122 122
#version 330
#extension GL_ARB_gpu_shader_int64 : require
int g(float x) { return 1; }
int g(int64_t x) { return 2; }
int f(int X)
{
    int64_t[2] a = int64_t[2](int64_t(X), 5l);
    return 100 * g(1.0) + 10 * g(a[0] * 2) + g(a[1] + 1l);
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
