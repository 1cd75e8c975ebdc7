// red: 9 1 1 1
#version 430
int f(int X)
{
    int grid[20][20];
    grid[X][19] = 8;
    return 1 + grid[0][19] + grid[19 - X][X];
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
