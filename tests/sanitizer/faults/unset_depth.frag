out vec4 color;
void main()
{
    color = vec4(1);
    if (gl_FragCoord.x < 6.0)
        gl_FragDepth = 0.5; // fault: 'gl_FragDepth' is left unset
}
