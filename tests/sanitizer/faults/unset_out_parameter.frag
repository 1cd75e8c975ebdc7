void shade(float x, out vec3 tint) // fault: the out parameter 'tint' is left unset
{
    if (x < 4.0)
        tint = vec3(1);
}
out vec4 color;
void main()
{
    vec3 tint = vec3(0);
    shade(gl_FragCoord.x, tint);
    color = vec4(tint, 1);
}
