bool march(float speed, out float t)
{
    for (t = 0.0; t < 1.0; t += 0.125) {
        if (t * speed > 1.0)
            return true;
    }
    return false;
}
out vec4 color;
void main()
{
    float h = 3.0 - gl_FragCoord.x, t;
    bool hit = march(sqrt(h), t);
    color = h < 0.0 ? vec4(0) : vec4(hit, t, 0, 1);
}
