// pass: web: true
out vec4 color;
void main()
{
    int k = 7;
    k %= int(gl_FragCoord.x); // fault: k %= int(gl_FragCoord.x) divides by zero
    color = vec4(k);
}
