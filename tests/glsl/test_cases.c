/* The shaders in cases/, each named for its promise. The first line gives the
 * red levels of the first four columns, or words of the error. */
#include "support/picture.h"

#include "base/text.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* The first call comes before main(), at the root of the source tree. */
static const glob_t *cases(void)
{
    static glob_t found;
    if (!found.gl_pathc)
        glob("tests/glsl/cases/*.frag", 0, NULL, &found);
    return &found;
}

TEST(there_are_cases)
{
    ck_assert_uint_gt(cases()->gl_pathc, 20);
}

TEST_LOOP(a_shader_keeps_the_promise_of_its_name, cases()->gl_pathc)
{
    const char *path = cases()->gl_pathv[_i],
               *text = test_read(test_source_path(path));
    test_write("a.frag", text);
    if (gf_text_starts(text, "// error: ")) {
        ASSERT_CONTAINS(test_expect(2, "goldframe check a.frag").err,
                        test_rest_of_line(text, "// error: "));
        return;
    }
    test_expect(0, "goldframe check a.frag %s",
                test_rest_of_line(text, "// options: "));
    const gf_image *picture =
        test_render("a.frag --size 4x2 --frames 0 %s",
                    test_rest_of_line(text, "// options: "));
    const char *levels = test_rest_of_line(text, "// red: ");
    for (int x = 0; x < 4; x++) {
        char *next;
        const long level = strtol(levels, &next, 10);
        ck_assert_msg(next > levels && test_pixel(picture, x, 0)[0] == level,
                      "%s: column %d is %d", path, x,
                      test_pixel(picture, x, 0)[0]);
        levels = next;
    }
}
