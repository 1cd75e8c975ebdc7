out vec4 color;
void main()
{
    float h = 3.0 - gl_FragCoord.x, r = sqrt(h);
    color = vec4(h < 0.0 ? 0.0 : r, mix(r, 0.0, h < 0.0), 0, 1);
}
