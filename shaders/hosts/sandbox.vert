// GLSL Sandbox's surface, neither panned nor zoomed: one unit high, and centred.
uniform vec2 gf_surface_size;

varying vec2 surfacePosition;

void main()
{
    surfacePosition = 0.5 * gl_Vertex.xy * gf_surface_size;
    gl_Position = vec4(gl_Vertex.xy, 0.0, 1.0);
}
