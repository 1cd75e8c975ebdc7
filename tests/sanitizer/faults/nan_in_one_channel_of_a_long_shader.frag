out vec4 color;
void main()
{
    vec3 p = vec3(gl_FragCoord.xy - 1.5, 0);
    for (int i = 0; i < 50; i++)
        p *= 0.99;
    vec3 n = normalize(p); // fault: at pixel (1, 2)
    n.xz = vec2(0.5);
    color = vec4(0.6 + 0.3 * n, 1);
}
