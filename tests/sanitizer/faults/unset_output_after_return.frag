out vec4 color; // fault: the output 'color' is left unset; in pass
void main()
{
    if (gl_FragCoord.x > 6.0)
        return;
    color = vec4(1);
}
