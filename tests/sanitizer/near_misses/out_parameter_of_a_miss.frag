bool hits(float x, out float t)
{
    if (x > 4.0)
        return false;
    t = x;
    return true;
}
out vec4 color;
void main()
{
    float t;
    color = vec4(1);
    if (hits(gl_FragCoord.x, t) && t < 2.0)
        color.r = t;
}
