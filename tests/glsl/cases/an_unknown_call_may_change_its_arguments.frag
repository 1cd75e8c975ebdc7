// red: 7 8 8 8
#version 400
#extension GL_ARB_gpu_shader_int64 : require
int f(int X)
{
    int t[3] = int[](6, 7, 8), exponent = 0;
    frexp(int64_t(1 << X) + 0.0lf, exponent);
    return t[exponent];
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
