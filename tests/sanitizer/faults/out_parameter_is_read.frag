void add(out float sum) { sum += 0.5; } // fault: 'sum' is used
out vec4 color;
void main()
{
    float sum = 0.0;
    add(sum);
    color = vec4(sum);
}
