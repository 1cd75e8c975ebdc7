out vec4 color;
void main()
{
    vec3 sum;
    for (int i = 0; i < 4; i++)
        sum += 0.1 * gl_FragCoord.x; // fault: 'sum' is used before it is set; in pass
    color = vec4(sum, 1);
}
