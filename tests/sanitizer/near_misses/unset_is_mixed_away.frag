out vec4 color;
void main()
{
    float v, inside = step(gl_FragCoord.x, 4.0);
    if (inside > 0.0)
        v = 0.5;
    color = vec4(mix(0.2, v, inside), mix(v, 0.2, 1.0 - inside), v * inside, 1);
}
