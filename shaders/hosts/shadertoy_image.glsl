// Shadertoy's Image pass, which is always opaque.
#ifndef mainImage
void mainImage(out vec4 gf_result, in vec2 gf_position);
#endif

#ifdef GF_ASSERTS
// A failed assertion paints its pixel red, green, blue or yellow, by its kind.
int gf_failed_kind = -1;

void st_assert(bool holds, int kind)
{
    if (!holds)
        gf_failed_kind = max(gf_failed_kind, kind < 0 ? 3 : min(kind, 3));
}

void st_assert(bool holds)
{
    st_assert(holds, 0);
}
#endif

void main()
{
    vec4 gf_result = vec4(0.0, 0.0, 0.0, 1.0);
    vec2 gf_position = gl_FragCoord.xy;
    mainImage(gf_result, gf_position);
    gf_color = vec4(gf_result.rgb, 1.0);
#ifdef GF_ASSERTS
    if (gf_failed_kind == 3)
        gf_color.rgb = vec3(1.0, 1.0, 0.0);
    else if (gf_failed_kind >= 0)
        gf_color.rgb = vec3(equal(ivec3(gf_failed_kind), ivec3(0, 1, 2)));
#endif
}
