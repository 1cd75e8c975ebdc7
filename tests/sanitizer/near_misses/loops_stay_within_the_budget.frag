out vec4 color;
void main()
{
    float a[400], sum = 0.0;
    for (int i = 0; i < 32000; i++) {
        float b[200];
        b[i % 200] = sqrt(gl_FragCoord.x - 0.5 + u_time);
        a[i % 400] = b[i % 200];
        sum += a[i % 400];
    }
    color = vec4(sum * 1e-5);
}
