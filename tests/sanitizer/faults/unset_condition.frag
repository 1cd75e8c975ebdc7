out vec4 color;
void main()
{
    bool lit;
    color = vec4(0.5);
    if (lit) // fault: 'lit' is used
        color = vec4(1);
}
