const float levels[3] = float[](0.1, 0.2, 0.3);
out vec4 color;
void main()
{
    int i = int(gl_FragCoord.x);
    float early = levels[i];
    color = vec4(i < 3 ? early : 0.0, i < 3 && levels[i] > 0.1, 0, 1);
}
