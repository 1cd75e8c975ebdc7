// Shadertoy's buffers, which keep all four channels.
void mainImage(out vec4 gf_result, in vec2 gf_position);

void main()
{
    vec4 gf_result = vec4(0.0, 0.0, 0.0, 1.0);
    mainImage(gf_result, gl_FragCoord.xy);
    gf_color = gf_result;
}
