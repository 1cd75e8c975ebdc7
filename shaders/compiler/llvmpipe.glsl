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

// The low 32 bits of x without its fraction. Adding 1.5 * 2^39 leaves the
// multiples of 2^16 in the last digits of a float, and 1.5 * 2^23 the units.
genType gf_whole_bits(genType x)
{
    precise genType whole = trunc(x), high = whole + 824633720832.0;
    precise genType low = whole - (high - 824633720832.0) + 12582912.0;
    return intBitsToFloat((floatBitsToInt(high) << 16) + floatBitsToInt(low)
        - 0x4B400000);
}

// The bits of int(x) and uint(x), which saturate, and take NaN for zero.
// Without `precise`, Mesa may turn a comparison round, and let a NaN through.
genType gf_int_bits(genType x)
{
    precise genType r = mix(gf_whole_bits(max(x, -2147483648.0)), genType(0), isnan(x));
    r = mix(r, genType(intBitsToFloat(0x7FFFFFFF)),
        greaterThanEqual(x, genType(2147483648.0)));
    return r;
}

genType gf_uint_bits(genType x)
{
    precise genType r = mix(genType(0), gf_whole_bits(x), greaterThan(x, genType(0)));
    r = mix(r, genType(intBitsToFloat(-1)),
        greaterThanEqual(x, genType(4294967296.0)));
    return r;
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

// Columns and rows go in pairs, so that quads stay whole. A store past the last
// is dropped.
ivec2 gf_place_of(ivec2 pixel, ivec2 footprint)
{
    // This is ivec2(gl_FragCoord.xy), which Mesa 26 is slow to work out.
    ivec2 at = floatBitsToInt(gl_FragCoord.xy + 8388607.5) & 0x7FFFFF;
    return (at & -2) * footprint + (at & 1) + 2 * pixel;
}

layout(binding = 0) writeonly uniform image2D gf_target;

void gf_store_pixel(vec4 color, ivec2 pixel, ivec2 footprint)
{
    imageStore(gf_target, gf_place_of(pixel, footprint), color);
}

layout(binding = 0, r32i) writeonly uniform iimage2D gf_packed_target;

// For 8 bits, from 0 to 1. llvmpipe stores lane by lane, and would pack the
// channels there too. max() keeps LLVM from moving ours into that loop.
void gf_store_packed_pixel(vec4 color, ivec2 pixel, ivec2 footprint)
{
    precise vec4 rounded = color * 255.0 + 8388608.0;
    ivec4 bits = floatBitsToInt(rounded);
    int word = (bits.r & 255) | bits.g << 8 | bits.b << 16 | bits.a << 24;
    imageStore(gf_packed_target, gf_place_of(pixel, footprint),
        ivec4(max(word, gf_no_bits | 1 << 31)));
}
