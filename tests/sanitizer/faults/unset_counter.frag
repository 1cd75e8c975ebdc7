out vec4 color;
void main()
{
    int n;
    color = vec4(0);
    while (n < 3) { // fault: 'n' is used
        color += 0.2;
        n++;
    }
}
