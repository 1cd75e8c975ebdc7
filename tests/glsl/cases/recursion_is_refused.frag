// error: 'f' is recursive
int f(int n) { return n > 0 ? f(n - 1) : 0; }

void main()
{
    int X = int(gl_FragCoord.x);
    gl_FragColor = vec4(float(f(X)) / 255.0, 0, 0, 1);
}
