/* --resume and --depfile, and files whose bytes stay when their pixels do. */
#include "base/file.h"
#include "output/fixtures.h"

#include <stdlib.h>
#include <string.h>

#define SMALL RENDER "--size 64x32 --fps 5 "
#define OWN_CACHE "export XDG_CACHE_HOME=$PWD/cache; "

static void write_project(void)
{
    test_write("tint.glsl", "const float tint = 0.25;\n");
    test_write("a.frag",
               "#include \"tint.glsl\"\nuniform float u_time;\nvoid main() {\n"
               "gl_FragColor = vec4(gl_FragCoord.x / 64.0, u_time / 4.0, tint, "
               "1.0); }\n");
    /* Mesa's cache stays where it was. */
    setenv("MESA_SHADER_CACHE_DIR", test_format("%s/.cache", getenv("HOME")),
           0);
}

static const struct {
    const char *name, *options;
} outputs[] = {{"a.png", ""},          {"a.jpg", ""},       {"a.exr", ""},
               {"a.webp", "--time 1"}, {"a.webp", ""},      {"a.mp4", ""},
               {"a.webm", ""},         {"a.gif", ""},       {"a.apng", ""},
               {"a.mov", ""},          {"a.png", "--sheet"}};

TEST_LOOP(a_comment_changes_no_byte_and_a_pixel_does, GF_COUNT(outputs))
{
    write_project();
    const char *name = outputs[_i].name;
    const char *render = test_format(OWN_CACHE SMALL "a.frag --resume -o %s %s",
                                     name, outputs[_i].options);
    test_expect(0,
                "%s --jobs 1 && cp %s first && touch -d 2001-01-01 %s && echo "
                "// >> tint.glsl",
                render, name, name);
    ASSERT_CONTAINS(test_expect(0, "%s --jobs 5", render).out, "unchanged");
    test_expect(0, "cmp first %s && test ! tint.glsl -nt %s", name, name);
    ASSERT_CONTAINS(test_expect(0, "%s", render).out, "wrote 0 frames");
    test_expect(1, "sed -i s/0.25/0.5/ tint.glsl && %s && cmp first %s", render,
                name);
}

TEST_LOOP(a_damaged_file_is_replaced_though_its_frames_are_the_same, 3)
{
    write_project();
    const char *name = (const char *[]){"a.png", "a.mp4", "a.apng"}[_i];
    const char *render =
        test_format(OWN_CACHE SMALL "a.frag --resume -o %s", name);
    test_expect(0,
                "%s && cp %s first && printf xyz | dd of=%s bs=1 "
                "seek=$(($(stat -c %%s first) - 60)) conv=notrunc"
                " && ! cmp first %s && %s && cmp first %s",
                render, name, name, name, render, name);
}

TEST(frames_that_were_written_one_by_one_are_not_mixed)
{
    write_project();
    const char *render = OWN_CACHE SMALL "a.frag --resume --frames";
    const char *encode = "goldframe encode f --frames 0:2 -o a.y4m";
    test_expect(
        0, "%s 0 -o f/00000.png && echo // >> a.frag && %s 1 -o f/00001.png",
        render, render);
    ASSERT_CONTAINS(test_expect(2, "%s", encode).err, "not from the same");
    test_expect(0, "%s 0 -o f/00000.png && %s", render, encode);
}

static const char *const changes[] = {"--quality 30", "--compact", "--fps 4",
                                      "-D A", "--frames 0:3"};

TEST(resume_notices_every_option_that_matters)
{
    write_project();
    const char *render =
        OWN_CACHE RENDER "a.frag --size 64x32 --resume -o a.y4m";
    for (size_t i = 0; i < GF_COUNT(changes); i++)
        ck_assert_msg(
            !strstr(test_expect(0, "%s %s", render, changes[i]).out, "kept"),
            "%s", changes[i]);
    test_expect(0, "%s", render);
    ASSERT_CONTAINS(test_expect(0, "%s --jobs 1 --timeout 50", render).out,
                    "kept 120");
}

TEST(resume_notices_a_file_that_was_missing_and_an_input_that_is_new)
{
    write_project();
    test_expect(0, "mkdir lib && mv tint.glsl lib && cp a.frag b.frag");
    const char *render =
        OWN_CACHE SMALL "-I lib --resume --sheet -o s.png *.frag";
    test_expect(0, "%s", render);
    ASSERT_CONTAINS(test_expect(0, "%s", render).out, "kept 2");
    ASSERT_CONTAINS(test_expect(0, "cp lib/tint.glsl . && %s", render).out,
                    "wrote 2");
    ASSERT_CONTAINS(test_expect(0, "cp a.frag c.frag && %s", render).out,
                    "wrote 3");
}

TEST(resume_says_when_it_cannot_keep_its_record)
{
    write_project();
    ASSERT_CONTAINS(test_expect(0, "XDG_CACHE_HOME=$PWD/a.frag " SMALL
                                   "a.frag --resume -o a.png")
                        .err,
                    "will draw 'a.png' again");
}

static const char *const odd_names[] = {
    "a b#c$d:e\\ \xC3\xA9 50% [1] (2)=3.png", "a=b*c?d|e.png"};

TEST_LOOP(make_and_ninja_follow_a_depfile_and_settle, GF_COUNT(odd_names))
{
    write_project();
    const char *name = odd_names[_i];
    test_expect(0, SMALL "a.frag -o p.png && mv p.png '%s'", name);
    test_write("film.yaml",
               test_format("shots: [a.frag, {scene: '%s'}]", name));
    const char *render =
        SMALL "film.yaml --resume -o 'out 1.png' --depfile out.d";
    test_write(
        "Makefile",
        test_format("out\\ 1.png: film.yaml\n\t%s\n-include out.d\n", render));
    test_write("build.ninja",
               test_format("rule r\n command = %s\n depfile = out.d\nbuild "
                           "out$ 1.png: r film.yaml\n",
                           render));
    const char *make = OWN_CACHE "unset MAKEFLAGS MAKEFILES; make";
    test_expect(0, "%s && make -q", make);
    const char *const inputs[] = {name, "tint.glsl"};
    for (size_t i = 0; i < GF_COUNT(inputs); i++) {
        test_expect(1, "touch -d 2001-01-01 -- * && touch '%s' && (%s -q)",
                    inputs[i], make);
        test_expect(0, "%s && make -q", make);
    }
    if (!strchr(name, '*'))
        ASSERT_CONTAINS(test_expect(0, OWN_CACHE "ninja && ninja").out,
                        "no work to do");
    ASSERT_CONTAINS(
        test_expect(0, OWN_CACHE "sleep 0.02 && touch '%s' && ninja -n", name)
            .out,
        "[1/1]");
    test_expect(
        0, "rm tint.glsl && sed -i '1s/.*/#define tint 0.5/' a.frag && (%s)",
        make);
}

TEST(a_depfile_names_each_output_and_never_replaces_an_input)
{
    write_project();
    test_expect(0, "cp a.frag b.frag && " SMALL
                   "a.frag b.frag --frames 0 -o out --depfile deps/all.d");
    ck_assert_str_eq(
        test_read("deps/all.d"),
        "out/a: \\\n  a.frag \\\n  tint.glsl\na.frag:\ntint.glsl:\n"
        "out/b: \\\n  b.frag \\\n  tint.glsl\nb.frag:\ntint.glsl:\n");
    test_expect(2, SMALL "a.frag -o a.png --depfile tint.glsl");
    ASSERT_CONTAINS(test_read("tint.glsl"), "0.25");
    test_expect(2, SMALL "a.frag -o a.png --depfile ./a.png");
    test_expect(2, SMALL "absent.frag -o a.png --depfile a.d");
    ck_assert(!gf_file_exists("a.d"));
}

TEST(the_closing_line_gives_the_size_and_the_device)
{
    write_project();
    /* A header of 60 bytes, and two frames of 6 + 64 * 32 * 1.5. */
    ck_assert_str_eq(test_expect(0, SMALL "a.frag --frames 0:2 -o a.y4m").out,
                     "wrote 2 frames to a.y4m (6.22 kB, llvmpipe)\n");
}

/* Its note of the scene's length is out of date, and so is the compression. */
TEST_LOOP(a_still_is_judged_by_its_pixels, 3)
{
    write_project();
    const char *name = (const char *[]){"a.png", "a.jpg", "a.exr"}[_i];
    test_expect(0, SMALL "a.frag --compact -o %s && cp %s first", name, name);
    test_expect(0, SMALL "a.frag --fps 9 -o %s && cmp %s first", name, name);
    /* Only the last pixel changes. */
    test_write(
        "tint.glsl",
        "#define tint (gl_FragCoord.xy == vec2(63.5, 0.5) ? 1.0 : 0.25)\n");
    test_expect(1, SMALL "a.frag -o %s && cmp %s first", name, name);
}
