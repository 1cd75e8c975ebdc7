// pass: format: rgba32f
// test: allow_nan: true
out vec4 color;
void main()
{
    color = vec4(sqrt(-gl_FragCoord.x), 0, 0, 1);
}
