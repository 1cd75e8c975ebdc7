// red: 248 248 248 248
#version 400
// options: --placeholders
uniform int u_frame;
#define Z u_frame
uniform sampler2D none;
const int S = 2;
vec4 unused(vec2 p) { return textureOffset(none, p, ivec2(4, 2) / S); }
float f()
{
    double two = 4.0lf / (double(Z) + 2.0lf);
    return 256.0 + pow(float(Z - two), 3.0) + 0.0 * unused(vec2(0)).x;
}

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(round(f())) / 255.0, 0, 0, 1);
}
