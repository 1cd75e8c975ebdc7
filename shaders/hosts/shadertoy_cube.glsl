// Shadertoy's Cube A: each texel is given the direction that will sample it.
uniform int gf_face;

void mainCubemap(out vec4 gf_result, in vec2 gf_position, in vec3 gf_origin,
                 in vec3 gf_direction);

// The inverse of OpenGL's table of cube map faces.
vec3 gf_towards(vec2 st)
{
    if (gf_face == 0) return vec3(1.0, -st.t, -st.s);
    if (gf_face == 1) return vec3(-1.0, -st.t, st.s);
    if (gf_face == 2) return vec3(st.s, 1.0, st.t);
    if (gf_face == 3) return vec3(st.s, -1.0, -st.t);
    if (gf_face == 4) return vec3(st.s, -st.t, 1.0);
    return vec3(-st.s, -st.t, -1.0);
}

void main()
{
    vec4 gf_result = vec4(0.0, 0.0, 0.0, 1.0);
    vec3 gf_ray = gf_towards(2.0 * gl_FragCoord.xy / iResolution.xy - 1.0);
    mainCubemap(gf_result, gl_FragCoord.xy, vec3(0.0), normalize(gf_ray));
    gf_color = gf_result;
}
