// red: 32 32 32 32
#version 330 compatibility
#if 8 % -2 != 0 || -7 % 4 != -3 || GL_compatibility_profile != 1
#error
#endif
#line 10 + 2 * 10 (1 + 1)
const int here = __LINE__ + __FILE__;

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(here) / 255.0, 0, 0, 1);
}
