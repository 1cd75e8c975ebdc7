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

static const char *const infinite_at_first[] = {
    "passes: [{draws: [{mesh: quad, scale: 1 / t}]}]",
    "passes: [{fragment: a.frag, uniforms: {x: 1 / t}}]",
    "camera: {fov: 1 / t}\npasses: [{draws: [{mesh: quad}]}]",
};

TEST_LOOP(check_works_out_the_first_frame, GF_COUNT(infinite_at_first))
{
    write_fragment("a.frag", "uniform float x;", "vec4(x)");
    ASSERT_CONTAINS(refuse_scene(infinite_at_first[_i]), "1 / t");
}

TEST(a_vertex_shader_given_as_a_fragment_shader_is_told_apart)
{
    test_write("a.vert", "void main() { gl_Position = ftransform(); }");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.vert").err,
                    "name it under `vertex`");
}

TEST(the_cache_does_not_take_one_stage_for_the_other)
{
    test_write("a.glsl", "void main() { gl_PointSize = 1.0; }");
    write_scene("passes: [{vertex: a.glsl, fragment: a.frag}]");
    write_fragment("a.frag", "", "vec4(1)");
    const char *check = "MESA_SHADER_CACHE_DIR=$PWD/cache goldframe check";
    test_expect(0, "%s scene.yaml", check);
    ASSERT_CONTAINS(test_expect(2, "%s a.glsl", check).err, "gl_PointSize");
}
