#include "output/fixtures.h"

#define COUNT RENDER "count.frag --size 8 -o out "

static void write_feedback_scene(void)
{
    test_write(
        "trail.frag",
        "#version 330\n"
        "uniform sampler2D old; uniform int u_frame; out vec4 color;\n"
        "void main() {\n"
        "  ivec2 p = ivec2(gl_FragCoord.xy);\n"
        "  color = 0.9 * texelFetch(old, p, 0) + float(p.x == u_frame);\n"
        "}\n");
    test_write("a.yaml", "size: 32x18\n"
                         "duration: 1\n"
                         "passes:\n"
                         "  - name: trail\n"
                         "    fragment: trail.frag\n"
                         "    uniforms: {old: trail.previous}\n");
}

static void write_particle_scene(void)
{
    test_write("a.yaml",
               "size: 32x18\n"
               "duration: 1\n"
               "particles:\n"
               "  sparks: {rate: 60, spread: 90, speed: [1, 4], size: 1, "
               "turbulence: 3}\n"
               "passes:\n"
               "  - draws: [{particles: sparks}]\n");
}

TEST_LOOP(shards_of_a_scene_with_state_equal_the_single_run, 2)
{
    (_i ? write_particle_scene : write_feedback_scene)();
    test_expect(0, RENDER "a.yaml -j1 -o whole");
    test_expect(1, "goldframe diff --metric exact whole/00020.png "
                   "whole/00029.png");
    const test_result result = test_expect(
        0, "for k in 1 2 3; do " RENDER "a.yaml --shard $k/3 -o parts & done; "
           "wait");
    ck_assert_str_eq(result.err, "");
    assert_same_files("whole", "parts");
}

TEST(an_empty_shard_succeeds_and_writes_nothing)
{
    write_counter();
    test_expect(0, COUNT "--frames 0:2 --shard 3/3");
    ck_assert_str_eq(names_in("."), "count.frag ");
}

TEST(the_clips_of_several_inputs_are_shared_among_shards)
{
    write_counter();
    write_noise();
    test_expect(0, "CI_NODE_INDEX=2 CI_NODE_TOTAL=2 " RENDER
                   "count.frag noise.frag --size 8 --frames 0:3 --shard auto "
                   "-o 'out/{name}.apng'");
    ck_assert_str_eq(names_in("out"), "noise.apng ");
}

TEST(resume_keeps_good_frames_and_redoes_the_rest)
{
    write_feedback_scene();
    test_expect(0, RENDER "a.yaml -o whole && cp -r whole out && "
                          "rm out/00007.png && truncate -s -9 out/00008.png && "
                          "cp out/00001.png out/00009.png");
    const char *inode = test_run("ls -i out/00020.png").out;
    ASSERT_CONTAINS(
        test_expect(0, RENDER "\"$PWD/a.yaml\" -o out --resume").out,
        "wrote 3 frames to out/, and kept 27");
    ck_assert_str_eq(test_run("ls -i out/00020.png").out, inode);
    assert_same_files("whole", "out");
}

static const char *const changes[][2] = {
    {"echo '// edited' >>more.glsl", ""},
    {RENDER "count.frag --size 2 --time 1 -o photo.png", ""},
    {":", "--set gain=2"},
    {":", "-D X"},
    {":", "--size 9"},
    {":", "--fps 25"},
    {":", "--alpha"},
    {":", "--depth 16"},
    {":", "--supersample 2"},
    {":", "--motion-blur 2"},
    {":", "--crossfade 1"},
};

TEST_LOOP(resume_redoes_frames_after_any_change, GF_COUNT(changes))
{
    write_counter();
    test_write("more.glsl", "uniform float gain; uniform sampler2D photo;\n");
    test_write("a.frag", "#include \"more.glsl\"\nvoid main() { gl_FragColor = "
                         "gain * texture2D(photo, vec2(0)); }");
    const char *render = RENDER "a.frag --size 8 --frames 0:2 --set gain=1 "
                                "--set photo=photo.png --resume -o out";
    test_expect(0, RENDER "count.frag --size 2 -o photo.png && %s && %s",
                render, changes[_i][0]);
    ASSERT_CONTAINS(test_expect(0, "%s %s", render, changes[_i][1]).out,
                    "wrote 2 frames to out/ (");
}

TEST(a_shorter_render_removes_its_own_older_frames_and_nothing_else)
{
    write_counter();
    test_expect(0, COUNT "--duration 0.2 && echo mine >out/00004.png && "
                         "cp out/00003.png out/00009.png && "
                         "cp out/00003.png out/best.png");
    const test_result result = test_expect(0, COUNT "--duration 0.07");
    ASSERT_CONTAINS(result.err, "removed an older render's frames 2 to 3, 5\n");
    ASSERT_CONTAINS(result.err, "not written by goldframe render: frames 4, 9");
    ck_assert_str_eq(names_in("out"),
                     "00000.png 00001.png 00004.png 00009.png best.png ");
}

TEST(rendering_chosen_frames_removes_none_but_names_the_others)
{
    write_counter();
    test_expect(0, COUNT "--frames 0:4");
    ASSERT_CONTAINS(test_expect(0, COUNT "--frames 0:2").err,
                    "same inputs: frames 2 to 3");
    ASSERT_CONTAINS(test_expect(0, COUNT "--frames 1 -D X").err,
                    "other inputs or options: frames 0, 2 to 3");
    ck_assert_str_eq(names_in("out"),
                     "00000.png 00001.png 00002.png 00003.png ");
}

/* It shows the frames of count.frag that lie in frames/. */
static void write_sequence_scene(void)
{
    write_counter();
    test_expect(0, RENDER "count.frag --size 8 --frames 0:3");
    test_write("show.frag",
               "uniform sampler2D film;\n"
               "void main() { gl_FragColor = texture2D(film, vec2(0)); }");
    test_write("a.yaml",
               "size: 8\nduration: 0.07\n"
               "textures: {film: {sequence: frames/%05d.png}}\n"
               "passes: [{fragment: show.frag, uniforms: {film: film}}]\n");
}

TEST(resume_notices_a_change_late_in_an_image_sequence)
{
    write_sequence_scene();
    test_expect(0,
                RENDER "a.yaml -o out && cp frames/00002.png frames/00001.png");
    test_expect(0, RENDER "a.yaml -o out --resume");
    ASSERT_PIXEL(test_picture("out/00001.png"), 0, 0, 2, 7, 0, 0);
}

TEST(a_render_never_replaces_a_file_that_it_reads)
{
    write_sequence_scene();
    test_expect(0, "cp -r frames before && ln -s frames alias");
    const char *const outs[] = {"", "-o alias", "-o frames/00002.png"};
    for (size_t i = 0; i < GF_COUNT(outs); i++)
        ASSERT_CONTAINS(test_expect(2, RENDER "a.yaml %s", outs[i]).err,
                        "which this run reads");
    assert_same_files("before", "frames");
}

TEST(inputs_that_would_share_their_files_are_refused)
{
    write_shader("a/s.frag", "color = vec4(0);");
    write_shader("b/s.frag", "color = vec4(1);");
    ASSERT_CONTAINS(
        test_expect(
            2, RENDER
            "a/s.frag b/s.frag --size 8 --frames 0 -o 'out/%%d_{name}.png'")
            .err,
        "two inputs would both be written");
}

TEST(resume_notices_which_image_a_placeholder_stands_in_for)
{
    write_counter();
    test_write("a.frag",
               "uniform sampler2D l, r; void main() { gl_FragColor = "
               "texture2D(l, vec2(0)) + 0.0 * texture2D(r, vec2(0)); }");
    const char *render = RENDER "a.frag --size 8 --frames 0 --placeholders "
                                "--set l=l.png --set r=r.png --resume -o out";
    test_expect(0, RENDER "count.frag --size 2 -o l.png && %s", render);
    ASSERT_CONTAINS(test_expect(0, "%s", render).out, "kept 1");
    ASSERT_CONTAINS(test_expect(0, "mv l.png r.png && %s", render).out,
                    "wrote 1 frame to out/ (");
}
