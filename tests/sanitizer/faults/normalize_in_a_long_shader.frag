out vec4 color;
void main()
{
    vec3 p = vec3(gl_FragCoord.xy - 1.5, 0);
    for (int i = 0; i < 50; i++)
        p *= 0.99;
    color = vec4(0.6 + 0.3 * normalize(p), 1); // fault: at pixel (1, 2)
}
