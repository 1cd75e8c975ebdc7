// test: allow_nan: true
out vec4 color;
void main()
{
    float v;
    color = vec4(v); // fault: 'v' is used
}
