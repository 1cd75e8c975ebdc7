out vec4 color; // fault: the output 'color' is left unset (its component w)
void main()
{
    color.rgb = vec3(0.5);
}
