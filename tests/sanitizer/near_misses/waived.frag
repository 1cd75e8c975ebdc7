// test: allow_undefined: true
out vec4 color;
void main()
{
    float v;
    color = vec4(v, sqrt(-gl_FragCoord.x), 0, 1);
}
