out vec4 color;
void main()
{
    mat2 m; // fault: 'm' is used
    m[0] = vec2(1, 0);
    color = vec4(m * gl_FragCoord.xy, 0, 1);
}
