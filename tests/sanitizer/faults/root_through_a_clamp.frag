out vec4 color;
void main()
{
    float r = sqrt(3.0 - gl_FragCoord.x); // fault: 3.0 - gl_FragCoord.x is -0.5
    color = vec4(clamp(r, 0.2, 0.8));
}
