in vec4 a_position;
void main()
{
    float z;
    gl_Position = vec4(a_position.xy, z, 1); // fault: at vertex 0
}
