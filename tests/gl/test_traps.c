/* The ways in which Mesa draws a wrong picture and reports nothing. */
#include "support/picture.h"

#include "gl/environment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RENDER                                                                 \
    "goldframe render --device software --size 8x8 --frames 0 -o a.png "

/* Red is 255 unless sqrt() takes the absolute value first. Green needs linear
 * filtering. */
static void write_sensitive_scene(void)
{
    test_write("a.frag",
               "#version 330\nuniform sampler2D ramp; uniform float u_time;\n"
               "out vec4 c; void main() { c = vec4(isnan(sqrt(u_time - 1.0)),\n"
               "texture(ramp, vec2(0.45, 0.5)).r, 0.2, 1); }");
    test_write("edge.frag",
               "void main() { gl_FragColor = vec4(gl_FragCoord.x > 1.0); }");
    test_write("a.yaml",
               "passes:\n- {name: ramp, size: 2x1, fragment: edge.frag}\n"
               "- {fragment: a.frag, uniforms: {ramp: ramp}}");
}

static const char *const settings[] = {
    "",
    "LP_NO_RAST=true",
    "LP_PERF=no_linear,no_tex",
    "GALLIUM_DRIVER=softpipe",
    "GALLIUM_NOOP=true",
    "LP_NATIVE_VECTOR_WIDTH=512",
    "MESA_GL_VERSION_OVERRIDE=2.1",
    "force_glsl_abs_sqrt=true",
    "HOME=$PWD",
    "HOME=",
    "DISPLAY=:77 EGL_PLATFORM=x11",
};

TEST_LOOP(driver_settings_change_no_pixel, GF_COUNT(settings))
{
    write_sensitive_scene();
    test_write(
        ".drirc",
        "<driconf><device><application name='all'>"
        "<option name='force_glsl_abs_sqrt' value='true'/>"
        "<option name='mesa_extension_override' value='-GL_ARB_texture_rg'/>"
        "</application></device></driconf>");
    const test_result result = test_expect(
        0, "MESA_SHADER_CACHE_DISABLE=true %s " RENDER "a.yaml", settings[_i]);
    ASSERT_PIXEL(test_picture("a.png"), 4, 4, 255, 102, 51, 0);
    ck_assert_ptr_null(strstr(result.err, "ATTENTION"));
}

/* Without one, some builds of Mesa race to make a folder, and the loser
 * crashes. */
TEST(the_driver_is_given_a_folder_for_its_files)
{
    const char *const given[] = {"", "absent", "."};
    const char *const expected[] = {"/tmp", "/tmp", "."};
    unsetenv("XDG_RUNTIME_DIR");
    for (size_t i = 0; i < GF_COUNT(given); i++) {
        if (*given[i])
            setenv("XDG_RUNTIME_DIR", given[i], 1);
        gf_environment_pin(1);
        ck_assert_str_eq(getenv("XDG_RUNTIME_DIR"), expected[i]);
    }
}

static const char *const endings[] = {
    "gl_FragColor = vec4(sum / 90000.0);",
    /* Here a wrong sum leaves no colour to carry a signal. */
    "if (sum < 90000.0) discard; gl_FragColor = vec4(1);",
};

TEST_LOOP(a_spent_loop_budget_is_never_a_wrong_frame, GF_COUNT(endings))
{
    test_write(
        "a.frag",
        test_format("uniform float u_time;\nvoid main() { float sum = 0.0;\n"
                    "for (float i = u_time; i < 300.0; i++)\n"
                    "for (float j = u_time; j < 300.0; j++) sum++;\n%s }",
                    endings[_i]));
    const test_result result = test_run(RENDER "a.frag");
    if (result.status == 0) { /* a Mesa without the budget */
        ASSERT_PIXEL(test_picture("a.png"), 4, 4, 255, 255, 255, 0);
        return;
    }
    ck_assert_int_eq(result.status, 2);
    ASSERT_CONTAINS(result.err, "65,535 loop iterations");
    ASSERT_CONTAINS(result.err, "--device gpu");
    test_expect(1, "test -e a.png");
}

TEST(loops_within_the_budget_pass_the_guard)
{
    test_write("a.frag",
               "uniform float u_time;\nvoid main() { float sum = 0.0;\n"
               "for (float i = u_time; i < 51000.0; i++) sum++;\n"
               "gl_FragColor = vec4(sum / 255000.0); }");
    test_expect(0, RENDER "a.frag");
    ASSERT_PIXEL(test_picture("a.png"), 4, 4, 51, 51, 51, 0);
}

TEST(es_shaders_and_their_samplers_have_full_precision)
{
    test_write("a.frag", "void main() { gl_FragColor = vec4(4096.2); }");
    test_write("b.frag",
               "#version 300 es\nprecision mediump float;\n"
               "uniform sampler2D s; uniform float u_time; out vec4 c;\n"
               "void main() { float x = u_time + 2048.4;\n"
               "c = vec4(texture(s, vec2(0)).r - 4096.0, fract(x), 0, 1); }");
    test_write("a.yaml",
               "passes:\n- {name: a, fragment: a.frag, format: rgba32f}\n"
               "- {fragment: b.frag, uniforms: {s: a}}");
    test_expect(0, RENDER "a.yaml");
    ASSERT_PIXEL(test_picture("a.png"), 4, 4, 51, 102, 0, 0);
}

TEST(a_target_past_the_memory_limit_is_refused)
{
    test_write("a.frag", "void main() { gl_FragColor = vec4(1); }");
    test_write("b.frag",
               "uniform sampler2D s;\n"
               "void main() { gl_FragColor = texture2D(s, vec2(1)); }");
    test_write("a.yaml",
               "passes:\n"
               "- {name: a, fragment: a.frag, format: rgba32f, size: 8192}\n"
               "- {fragment: b.frag, uniforms: {s: a}}");
    if (test_run("ulimit -v 1000000; goldframe --version || exit 1").status) {
        fputs("SKIPPED: a sanitizer cannot start under a limit\n", stderr);
        return;
    }
    ASSERT_CONTAINS(
        test_expect(2, "ulimit -v 1000000; " RENDER "a.yaml -j 1").err,
        "not enough memory for the targets of the passes: 1153 MB");
}
