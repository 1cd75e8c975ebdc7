// red: 51 103 152 204
#version 400
int f(int X)
{
    dmat2 a = mat2(1, 2, 3, 4), b = transpose(mat2(1, 2, 3, 4));
    dmat2 c = dmat2(mat2(1, 2, 3, 4));
    return int((40 * a + b + 10 * c)[X / 2][X % 2]);
}

void main()
{
    gl_FragColor = vec4(float(f(int(gl_FragCoord.x))) / 255.0, 0, 0, 1);
}
