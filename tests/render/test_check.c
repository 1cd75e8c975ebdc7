#include "render/scenes.h"

TEST(check_goes_through_a_folder_and_past_a_bad_scene)
{
    write_fragment("scenes/good.frag", "", "vec4(1)");
    write_fragment("scenes/bad.frag", "", "nothing");
    test_write("scenes/a.yaml", "passes: [{fragment: bad.frag}]");
    test_write("scenes/b.yml", "passes: [{fragment: good.frag}]");
    test_write("scenes/_part.yaml", "not a scene");
    const test_result result = test_expect(2, "goldframe check scenes -j 1");
    ck_assert_str_eq(result.out, "ERROR scenes/a.yaml\nok    scenes/b.yml\n"
                                 "1 ok, 1 with errors\n");
    ASSERT_CONTAINS(result.err, "scenes/bad.frag:4:");
    test_expect(0, "goldframe check scenes --shard 2/2");
    test_expect(0, "goldframe check scenes/good.frag --shard 3/3");
}

TEST(check_needs_something_to_check)
{
    test_expect(2, "goldframe check");
    test_expect(2, "mkdir empty && goldframe check empty");
    ASSERT_CONTAINS(test_expect(2, "goldframe check gone.yaml").err,
                    "gone.yaml");
}

TEST(a_shader_that_does_not_compile_leaves_no_frame)
{
    write_fragment("a.frag", "", "nothing");
    test_expect(2, "goldframe render a.frag --device software -o out");
    ck_assert_str_eq(test_run("find . -name '*.png'").out, "");
}
