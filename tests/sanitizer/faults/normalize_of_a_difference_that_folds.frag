out vec4 color;
void main()
{
    vec3 p = gl_FragCoord.xyz;
    for (int i = 0; i < 50; i++)
        p *= 0.99;
    vec3 q = p, d = p - q;
    color = vec4(0.6 + 0.3 * normalize(d), 1); // fault: length zero
}
