out vec4 color;
void main()
{
    float r = sqrt(3.0 - gl_FragCoord.x); // fault: negative
    color = vec4(mix(r, 0.5, min(gl_FragCoord.x / 3.0, 1.0)));
}
