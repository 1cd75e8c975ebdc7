out vec4 color;
void main()
{
    vec3 p = vec3(1.0 / (gl_FragCoord.x - 1.5), 1, 1);
    for (int i = 0; i < 50; i++)
        p *= 0.99;
    color = vec4(0.6 + 0.3 * normalize(p), 1); // fault: is NaN
}
