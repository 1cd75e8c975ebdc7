out vec4 color;
void main()
{
    color = vec4(asin(gl_FragCoord.x / 4.0)); // fault: is 1.125
}
