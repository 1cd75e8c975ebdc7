in vec4 a_position;
out Surface {
    vec2 uv;
    flat int id; // fault: the output 'id' is left unset
};
void main()
{
    gl_Position = a_position;
    uv = a_position.xy;
}
