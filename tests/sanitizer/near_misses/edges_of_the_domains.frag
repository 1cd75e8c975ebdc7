out vec4 color;
void main()
{
    float x = floor(gl_FragCoord.x) / 7.0;
    color = vec4(sqrt(x), pow(x, 0.5), asin(x), smoothstep(1.0, 0.0, x));
}
