const float levels[3] = float[](0.1, 0.2, 0.3);
out vec4 color;
void main()
{
    int i = int(gl_FragCoord.x);
    color = vec4(levels[i]); // fault: levels[i] is out of range for float[3]: i is 3
}
