out vec4 color;
void main()
{
    color = vec4(min(1.0 / floor(gl_FragCoord.x), 0.5));
}
