/* The installed library and the recipes of examples/, used as users would. */
#include "build.h"
#include "support/picture.h"

#include <string.h>

/* Runs the command that the report gives for accepting everything. */
static void accept_as_reported(const char *merge)
{
    const char *command =
        strstr(test_expect(1, "%s", merge).out, "goldframe approve");
    ck_assert(command);
    test_expect(0, "%.*s", (int)strcspn(command, "\n"), command);
}

TEST(an_engine_s_test_fails_is_reviewed_and_is_approved)
{
    test_expect(0, "cp -r '%s/.' .", test_source_path("examples/engine-test"));
    test_expect(
        0, "cmake -B build -DCMAKE_PREFIX_PATH=" LIBDIR
           "/.. -DCMAKE_C_FLAGS=\"$GOLDFRAME_CFLAGS\" && cmake --build build");
    ASSERT_CONTAINS(
        test_expect(8, "cd build && ctest -j 2 --output-on-failure").out,
        "sunset.png' is missing");
    test_expect(0, "goldframe approve --from build/results --goldens goldens "
                   "--all && cd build && ctest -j 2");
    ASSERT_PIXEL(test_picture("goldens/sunrise.png"), 40, 89, 255, 220, 90, 0);

    test_expect(0, "sed -i 's/RADIUS = 20/RADIUS = 25/' engine_test.c && cc -o "
                   "engine_test engine_test.c " WITH_LIBRARY);
    ASSERT_CONTAINS(test_expect(1, "./engine_test sunrise goldens results").out,
                    "pixels");
    ASSERT_CONTAINS(test_read("results/index.html"), "sunrise.png");
    ASSERT_PIXEL(test_picture("results/diff/sunrise.png"), 40, 67, 255, 30, 30,
                 0);
    accept_as_reported("goldframe merge results --out results");
    test_expect(0, "./engine_test sunrise goldens results");
    test_expect(1, "./engine_test sunset goldens results");
}

TEST(the_library_has_only_its_own_names_and_needs_no_gl)
{
    ck_assert_str_eq(
        test_expect(0, "nm -D --defined-only -j " LIBDIR "/libgoldframe.so")
            .out,
        "goldframe_compare\ngoldframe_version\ngoldframe_write_report\n");
    test_expect(1, "nm -D --undefined-only -j " LIBDIR
                   "/libgoldframe.so | grep -E "
                   "'^(_?exit|std(out|err)|printf|puts|fork|pthread_"
                   "create|e?gl[A-Z][a-zA-Z]*)(@|$)'");
    ASSERT_CONTAINS(
        test_expect(0, "objdump -p " LIBDIR "/libgoldframe.so | grep SONAME")
            .out,
        "libgoldframe.so.0\n");
}

TEST(cpp_can_include_the_header)
{
    test_write("a.cpp", "#include <goldframe.h>\n#include <cstdio>\nint main() "
                        "{ std::puts(goldframe_version()); }\n");
    test_expect(
        0,
        "c++ -std=c++11 -pedantic -Wall -Wextra -Werror a.cpp " WITH_LIBRARY);
    ck_assert_str_eq(
        test_expect(0, "./a.out; pkg-config --modversion goldframe").out,
        GF_VERSION "\n" GF_VERSION "\n");
}

TEST(ctest_runs_scenes_at_once_and_each_keeps_its_pictures)
{
    test_write("scenes/a.frag", "void main() { gl_FragColor = vec4(0.5); }");
    const char *const names[] = {"water", "water/actual", "-a b"};
    for (size_t i = 0; i < GF_COUNT(names); i++)
        test_write(
            test_format("scenes/%s.yaml", names[i]),
            test_format(
                "size: 8\ntest: {frames: [0]}\npasses: [{fragment: %sa.frag}]",
                i == 1 ? "../" : ""));
    test_expect(0, "cp '%s' . && cmake -B build",
                test_source_path("examples/ctest/CMakeLists.txt"));
    const char *log =
        test_expect(8, "cd build && ctest -j 3 --output-on-failure").out;
    ASSERT_CONTAINS(log, "3 tests failed out of 3");
    ck_assert(!strstr(log, "waiting"));
    ASSERT_CONTAINS(test_expect(2, "cmake --build build --target report").out,
                    "3 scenes");
    test_expect(0, "goldframe approve --from build/goldframe-results --all && "
                   "cd build && ctest -j 3");
}
