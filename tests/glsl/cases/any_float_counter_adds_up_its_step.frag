// red: 10 10 10 10
#version 330
int f(int X)
{
    ivec4 n = ivec4(0);
    for (float x = 0.0; x <= 1.0; x = 0.1 + x)
        n.x++;
    for (vec2 p = vec2(0); p.x <= 1.0; p.x += 0.1)
        n.y++;
    for (vec2 p = vec2(0); p.y <= 1.0; p += vec2(0.5, 0.1))
        n.z++;
    for (vec2 p = vec2(0);; p += 0.1) {
        if (p.y > 1.0)
            break;
        n.w++;
    }
    return n[X];
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
