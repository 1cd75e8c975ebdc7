// Arithmetic that GLSL leaves to the driver, but that shaders rely on.
// genType stands for the type of a function's first argument, and comparisons
// such as equal() take scalars too.

// Shaders use equal edges as a step, for a blur of zero. Compilers that can see
// it, Mesa's and NVIDIA's, give something else.
genType gf_smoothstep(genType a, genType b, genType x)
{
    return mix(smoothstep(a, b, x), genType(greaterThan(x, a)),
        equal(b - a, genType(0)));
}

// The power of the base's absolute value. A root keeps the sign, and so is NaN
// as on GPUs: that is how gamma turns a negative colour black. The tiny term is
// for llvmpipe, which takes every power of zero to be zero.
genType gf_pow(genType x, genType y)
{
    return pow(mix(abs(x), x, greaterThan(y - y * y, genType(0)))
        + step(y, genType(0)) * 1.2e-38, y);
}

genType gf_odd_pow(genType x, genType y)
{
    return (2.0 * step(0.0, x) - 1.0)
        * pow(abs(x) + step(y, genType(0)) * 1.2e-38, y);
}

// Mesa gives 3/4 pi at the origin, and -pi for a y of minus zero.
genType gf_atan(genType y, genType x)
{
    return mix(atan(y, x), genType(lessThan(x, genType(0))) * 3.14159265,
        equal(y, genType(0)));
}

// It has the sign of the divisor.
genType gf_remainder(genType a, genType b)
{
    genType r = a - a / b * b;
    return r + (b & (r * sign(b) >> 31));
}

// One slope for each 2x2 pixels, from their first row or column. A driver that
// takes two has the other a derivative away.
genType gf_dFdx(genType v)
{
    genType d = dFdx(v), first = d - dFdy(d);
    return (int(gl_FragCoord.y) & 1) == 0 ? d : first;
}

genType gf_dFdy(genType v)
{
    genType d = dFdy(v), first = d - dFdx(d);
    return (int(gl_FragCoord.x) & 1) == 0 ? d : first;
}

genType gf_fwidth(genType v)
{
    return abs(gf_dFdx(v)) + abs(gf_dFdy(v));
}

// Mesa adds from the other end than GPUs, which changes the pattern of a hash.
float gf_dot2(vec2 a, vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

float gf_dot3(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

float gf_dot4(vec4 a, vec4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
