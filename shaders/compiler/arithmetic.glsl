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

genType gf_square(genType x)
{
    precise genType r = x * x;
    return r;
}

genType gf_odd_pow(genType x, genType y)
{
    return (2.0 * step(0.0, x) - 1.0)
        * pow(abs(x) + step(y, genType(0)) * 1.2e-38, y);
}

// The inverse functions are within 1e-6. Each version of Mesa has its own, which
// are up to 4e-4 off, and give 3/4 pi at the origin and -pi for minus zero.
genType gf_atan(genType y, genType x)
{
    genType a = abs(y), b = abs(x);
    precise genType t = min(a, b) / max(max(a, b), 1.2e-38), s = t * t;
    precise genType r = ((((((-0.0043551987 * s + 0.0230394434) * s
        - 0.0577726774) * s + 0.0979417488) * s
        - 0.13976562) * s + 0.199627012) * s
        - 0.333316594) * s * t + t;
    r = mix(r, 1.57079633 - r, greaterThan(a, b));
    r = mix(r, 3.14159265 - r, lessThan(x, genType(0)));
    return mix(r, -r, lessThan(y, genType(0)));
}

genType gf_first_acos(genType a)
{
    precise genType r = sqrt(1.0 - a) * ((((((0.00267941062 * a - 0.012202994) * a
        + 0.0279867426) * a - 0.0493161567) * a
        + 0.0888658762) * a - 0.21459423) * a + 1.57079633);
    return r;
}

genType gf_acos(genType x)
{
    precise genType r = gf_first_acos(abs(x)), rest = 3.14159265 - r;
    return mix(r, rest, lessThan(x, genType(0)));
}

genType gf_asin(genType x)
{
    precise genType r = 1.57079633 - gf_first_acos(abs(x));
    return mix(r, -r, lessThan(x, genType(0)));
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
// In `precise` code its versions also differ from each other, in all of these.
// The sum is written so that it is valid for a vector of any length.
float gf_dot(genType a, genType b)
{
    precise genType p = a * b;
    precise float sum = p.x + p.y;
    if (p.length() > 2)
        sum += p[p.length() > 2 ? 2 : 0];
    if (p.length() > 3)
        sum += p[p.length() - 1];
    return sum;
}

float gf_length(genType v)
{
    precise float r = sqrt(gf_dot(v, v));
    return r;
}

float gf_distance(genType a, genType b)
{
    precise genType v = a - b;
    return gf_length(v);
}

genType gf_normalize(genType v)
{
    precise genType r = v * inversesqrt(gf_dot(v, v));
    return r;
}

genType gf_reflect(genType i, genType n)
{
    precise genType r = i - 2.0 * gf_dot(n, i) * n;
    return r;
}

genType gf_refract(genType i, genType n, float eta)
{
    precise float d = gf_dot(n, i), k = 1.0 - eta * eta * (1.0 - d * d);
    precise genType r = eta * i - (eta * d + sqrt(k)) * n;
    return k < 0.0 ? genType(0) : r;
}
