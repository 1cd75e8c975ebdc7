in vec4 a_position;
out Surface { vec2 uv; vec3 normal; } result;
void main()
{
    gl_Position = a_position;
    result.normal = normalize(a_position.zzz); // fault: length zero
}
