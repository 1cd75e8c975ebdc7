// The sine of web shaders. Noise such as fract(sin(x) * 43758.5) is made of its
// last digits, so every driver gets the same one. It is within 5e-7 over a turn
// either way, never exceeds 1, and is exact at 0.
// genType stands for float or for any of its vectors.

// The sine of an angle in turns, from -0.25 to 0.25.
genType gf_quarter_sine(genType u)
{
    precise genType s = u * u;
    precise genType y = ((((39.5204315 * s - 76.548317) * s + 81.6010056) * s
        - 41.341671) * s + 6.28318596) * u;
    return y;
}

// An angle in radians as one in turns, from -0.5 to 0.5.
genType gf_turns(genType x)
{
    precise genType t = x * 0.159154937;
    precise genType reduced = t - roundEven(t);
    return reduced;
}

genType gf_sin(genType x)
{
    genType t = gf_turns(x);
    precise genType high = 0.5 - t, low = -0.5 - t;
    // min() and max() would take three instructions each, to look for a NaN.
    precise genType m = mix(high, t, lessThan(t, high));
    precise genType u = mix(low, m, greaterThan(m, low));
    return gf_quarter_sine(u);
}

genType gf_cos(genType x)
{
    precise genType u = 0.25 - abs(gf_turns(x));
    return gf_quarter_sine(u);
}

// No float is a pole of the tangent, but this cosine can be zero.
genType gf_tan(genType x)
{
    return gf_sin(x) / (gf_cos(x) + 1e-20);
}
