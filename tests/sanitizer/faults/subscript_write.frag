out vec4 color;
void main()
{
    float a[2] = float[](0.5, 0.5);
    for (int i = 0; i <= 2; i++)
        a[i] = 0.25; // fault: i is 2
    color = vec4(a[0]);
}
