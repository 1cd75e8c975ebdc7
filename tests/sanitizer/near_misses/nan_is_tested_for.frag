out vec4 color;
void main()
{
    float r = sqrt(3.0 - gl_FragCoord.x);
    color = vec4(isnan(r) ? 0.0 : r, 0, 0, 1);
}
