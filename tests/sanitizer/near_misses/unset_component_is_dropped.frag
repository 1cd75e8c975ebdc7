out vec4 color;
void main()
{
    vec4 v;
    v.xy = gl_FragCoord.xy;
    v = 0.1 * abs(v) + 0.1;
    color = vec4(v.xy, dot(v, vec4(1, 1, 0, 0)), 1);
}
