out vec4 color;
void main()
{
    float a = exp(100.0 * gl_FragCoord.x), b = exp(101.0 * gl_FragCoord.x);
    float d = a - b; // fault: a - b is NaN: a is inf, and b is inf
    color = vec4(0.5 * d);
}
