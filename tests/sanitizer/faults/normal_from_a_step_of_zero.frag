float field(vec2 p) { return length(p) - 2.0; }
out vec4 color;
void main()
{
    vec2 p = gl_FragCoord.xy, e = vec2(0.0);
    for (int i = 0; i < 50; i++)
        p *= 0.99;
    vec2 slope = vec2(field(p + e.xy), field(p + e.yx)) - field(p);
    color = 0.6 + 0.3 * normalize(slope).xyxy; // fault: length zero
}
