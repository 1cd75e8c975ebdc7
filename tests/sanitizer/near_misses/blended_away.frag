// pass: blend: alpha
out vec4 color;
void main()
{
    float h = 3.0 - gl_FragCoord.x;
    color = vec4(vec3(pow(h, 2.0)), step(0.0, h));
}
