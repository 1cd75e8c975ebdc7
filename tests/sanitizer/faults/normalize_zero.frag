out vec4 color;
void main()
{
    vec2 d = gl_FragCoord.xy - vec2(2.5, 0.5);
    color = vec4(normalize(d), 0, 1); // fault: d is (0, 0); in pass
}
