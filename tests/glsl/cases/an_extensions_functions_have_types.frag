// red: 13 13 13 13
#version 330
#extension GL_AMD_shader_trinary_minmax : require
int g(vec2 x) { return 2; }
int g(float x) { return 1; }
int f(int X)
{
    float x = float(X);
    return 20 + g(max3(x, 1.0, 2.0)) + int(round(pow(min3(x, -1.0, -2.0), 3.0)));
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
