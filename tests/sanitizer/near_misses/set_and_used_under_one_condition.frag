out vec4 color;
void main()
{
    bool inside = gl_FragCoord.x < 4.0;
    float v;
    if (inside)
        v = 0.5;
    color = vec4(inside ? v : 0.0, inside && v > 0.2, v > 0.2 && inside, 1);
}
