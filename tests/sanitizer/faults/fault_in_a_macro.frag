#define ROOT(x) sqrt(x)
out vec4 color;
void main()
{
    color = vec4(ROOT(-gl_FragCoord.x)); // fault: negative
}
