out vec4 color;
void main()
{
    float alpha;
    if (alpha < 0.5) // fault: 'alpha' is used
        discard;
    color = vec4(1);
}
