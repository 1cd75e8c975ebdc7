// pass: format: rgba16f
out vec4 color;
void main()
{
    color = vec4(log(3.0 - gl_FragCoord.x)); // fault: not positive
}
