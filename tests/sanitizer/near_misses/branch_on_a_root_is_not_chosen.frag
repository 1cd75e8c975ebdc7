out vec4 color;
void main()
{
    float h = 3.0 - gl_FragCoord.x;
    vec3 tint = vec3(0.2);
    if (sqrt(h) > 1.0)
        tint = vec3(0.8);
    color = vec4(h < 0.0 ? vec3(0) : tint, 1);
}
