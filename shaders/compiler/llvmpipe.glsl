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
