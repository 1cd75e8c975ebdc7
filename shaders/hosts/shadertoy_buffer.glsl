// Shadertoy's buffers, which keep all four channels.
#ifndef mainImage
void mainImage(out vec4 gf_result, in vec2 gf_position);
#endif

void main()
{
    vec4 gf_result = vec4(0.0, 0.0, 0.0, 1.0);
    vec2 gf_position = gl_FragCoord.xy;
    mainImage(gf_result, gf_position);
    gf_color = gf_result;
}
