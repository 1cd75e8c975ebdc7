out vec4 color;
void main()
{
    color = vec4(atan(u_time, gl_FragCoord.x - 0.5)); // fault: two arguments of zero
}
