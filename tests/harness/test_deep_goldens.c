/* Goldens of 16 bits. */
#include "support/test.h"

static void write_scene(const char *plan)
{
    test_write("scenes/s.yaml",
               test_format("size: 8x8\nparams: { level: 0.4 }\n"
                           "passes: [{ fragment: s.frag, uniforms: { level: "
                           "level } }]\ntest: { frames: [0], %s }\n",
                           plan));
    test_write("scenes/s.frag",
               "uniform float level;\nvoid main() { gl_FragColor = vec4(level, "
               "0.0, 0.0, 1.0); }\n");
}

/* 0.4 is 26214 of 65535, and the changes are of 1 and of 7 steps. */
TEST(a_change_below_8_bits_is_noticed_only_with_16)
{
    write_scene("");
    test_expect(0,
                "goldframe test --update && goldframe test --set level=0.4001");
    write_scene("depth: 16");
    test_expect(0, "rm -r reference_images/s && goldframe test --update && "
                   "goldframe test");
    test_expect(
        0, "goldframe render scenes/s.yaml --frames 0 --depth 16 -o a.png && "
           "goldframe diff --metric exact a.png reference_images/s/00000.png");
    test_expect(0, "goldframe test --set level=0.400015");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --set level=0.4001").out,
                    "by up to 0.0272 levels");
    test_expect(0, "goldframe approve s && goldframe test --set level=0.4001");
}

/* The last pass hides the change. Below zero, the golden of `color` has a
 * caption. */
TEST_LOOP(inner_passes_have_16_bits_too, 2)
{
    write_scene("");
    test_write("scenes/s.yaml",
               test_format("size: 8x8\nparams: { level: 0.4 }\npasses:\n"
                           "- { name: inner, format: rgba32f, fragment: "
                           "s.frag, uniforms: { level: level - %d } }\n"
                           "- { fragment: s.frag, uniforms: { level: 1 } }\n"
                           "test: { frames: [0], depth: 16, passes: [%s] }\n",
                           _i, _i ? "inner.color" : "inner"));
    test_expect(0, "goldframe test --update && goldframe test");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --set level=0.4002").out,
                    "inner");
}

TEST(other_depths_are_refused)
{
    write_scene("depth: 12");
    ASSERT_CONTAINS(test_expect(2, "goldframe test 2>&1").out,
                    "'depth' must be 8 or 16");
}
