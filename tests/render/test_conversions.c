/* Floats that are turned into integers by adding get the bits that C gives. */
#include "support/test.h"

#include <math.h>

static const float values[] = {0,
                               -0.75F,
                               0.99F,
                               1.5F,
                               -1.5F,
                               2.5F,
                               32767.9F,
                               32768.5F,
                               -32768.5F,
                               65535.5F,
                               -98304.0F,
                               8388607.5F,
                               16777216,
                               123456792.0F,
                               -16777218.0F,
                               2147483520.0F,
                               -2147483648.0F,
                               2147483648.0F,
                               4294967040.0F,
                               4294967296.0F,
                               -3e9F,
                               1e38F,
                               INFINITY,
                               -INFINITY,
                               NAN};

static long long saturate(float value, double least, double most)
{
    return isnan(value) ? 0 : (long long)fmin(fmax(value, least), most);
}

TEST_LOOP(conversions_truncate_and_saturate, 2)
{
    const char *checks = "";
    for (size_t i = 0; i < GF_COUNT(values); i++) {
        const union {
            float value;
            unsigned bits;
        } given = {values[i]};
        checks = test_format(
            "%sx = uintBitsToFloat(%uu + zero);\n"
            "if (ivec2(1, x).y != int(%uu) || uvec2(vec2(x)).y != %lluu) "
            "color.r = 0.0;\n",
            checks, given.bits,
            (unsigned)saturate(values[i], -2147483648.0, 2147483647.0),
            saturate(values[i], 0, 4294967295.0));
    }
    test_write(
        "a.frag",
        test_format("#version 330\nout vec4 color;\nvoid main() {\n"
                    "uint zero = uint(gl_FragCoord.x / 100.0); float x;\n"
                    "color = vec4(1);\n%s}\n",
                    checks));
    test_write("b.frag", "void main() { gl_FragColor = vec4(1); }\n");
    test_expect(0,
                "goldframe render a.frag b.frag --device software --size 8x8 "
                "--frames 0 -D GF_OPTIMISE_CONVERSIONS=1 -D GF_OPTIMISE_SSA=%d "
                "-o '{name}.png' && goldframe diff --metric exact a.png b.png",
                _i);
}
