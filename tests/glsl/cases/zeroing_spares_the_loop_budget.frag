// red: 100 100 100 100
#version 330
struct Stack { int size; float items[1001]; };
float g(int i)
{
    Stack s;
    s.items[i] = 1.0;
    return s.items[i] + s.items[1000 - i] + s.items[i + 1];
}
int f(int X)
{
    float sum = 0.0;
    for (int i = 0; i < 100; i++)
        sum += g(i + X);
    return int(sum);
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
