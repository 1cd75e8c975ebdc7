// Ways round the faults of Mesa's compiler and of llvmpipe.

// It is never set, but the compiler cannot know that it is zero.
uniform int gf_no_bits;

genType gf_hidden(genType x)
{
    return intBitsToFloat(floatBitsToInt(x) | gf_no_bits);
}

// A constant other than zero stays visible.
genType gf_divisor(genType x)
{
    return mix(x, gf_hidden(x), equal(x, genType(0)));
}

// The bound is a uniform, or the compiler would unroll the loop away.
uniform int gf_guard_steps;
buffer gf_guard_block { uint gf_guard_tripped; };

void gf_guard()
{
    int steps = 0;
    while (steps < gf_guard_steps)
        steps++;
    if (steps < gf_guard_steps)
        gf_guard_tripped = 1u;
}

// Rows go in pairs, so that quads stay whole. A store past the last row is dropped.
layout(binding = 0) writeonly uniform image2D gf_target;

void gf_store_pixel(vec4 color, int pixel, int width)
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    at.y = ((at.y >> 1) * width + pixel) * 2 + (at.y & 1);
    imageStore(gf_target, at, color);
}
