// pass: web: true
float level(float x) { if (x < 4.0) return 1.0; }
out vec4 color;
void main()
{
    vec3 sum;
    sum += level(gl_FragCoord.x);
    color.rg = vec2(sum[int(gl_FragCoord.x)], sqrt(-gl_FragCoord.x));
}
