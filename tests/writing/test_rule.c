/* No command replaces an input, a golden, or a file that it did not write. */
#include "base/file.h"
#include "support/picture.h"

#include <string.h>

#define RENDER "goldframe render --device software "
#define FILES "find . ! -type d -printf '%%p %%i %%s %%T@\\n' | LC_ALL=C sort"

static void write_project(void)
{
    test_write(
        "scenes/logo.yaml",
        "size: 4x4\nfps: 2\nduration: 1\npasses: [{clear: [1, 0, 0, 1]}]\n");
    test_expect(0, "goldframe test --update && " RENDER
                   "scenes/logo.yaml -o logo.png && " RENDER
                   "scenes/logo.yaml -o seq && rm -r goldframe-results");
}

/* Each is the part of title.yaml that reads logo.png or seq/, and the output.
 */
static const char *const readers[][2] = {
    {"passes: [{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: logo.png}}]}]",
     "'{name}.png'"},
    {"passes: [{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: link.png}}]}]",
     "'{name}.png'"},
    {"passes: [{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: hard.png}}]}]",
     "'new/../{name}.png'"},
    {"passes: [{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: "
     "'seq/%05d.png'}}]}]",
     "'{name}'"},
    {"meshes: {m: {file: m.obj}}\npasses: [{draws: [{mesh: m}]}]",
     "'{name}.png'"},
};

TEST_LOOP(one_scene_s_output_does_not_replace_another_s_input,
          GF_COUNT(readers))
{
    write_project();
    test_write("title.yaml", test_format("size: 4x4\nfps: 2\nduration: 1\n%s\n",
                                         readers[_i][0]));
    test_write("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 "
                        "0\nusemtl a\nf 1/1 2/1 3/1\n");
    test_write("m.mtl", "newmtl a\nmap_Kd logo.png\n");
    test_expect(0, "ln -s logo.png link.png && ln logo.png hard.png && ln -s "
                   "seq logo && " RENDER "title.yaml -o works.png");
    const char *before = test_run("ls -i logo.png seq").out;
    ASSERT_CONTAINS(test_expect(2,
                                RENDER "-j 1 scenes/logo.yaml title.yaml -o %s",
                                readers[_i][1])
                        .err,
                    "which this run reads");
    ck_assert_str_eq(test_run("ls -i logo.png seq").out, before);
}

/* Each is what the user has done, and a command that must change nothing. */
static const char *const refusals[][2] = {
    {":", RENDER "scenes -o reference_images"},
    {"rm -r reference_images", RENDER "scenes -o new/../reference_images"},
    {"ln -s reference_images/logo way", RENDER "scenes/logo.yaml -o way"},
    {"mv reference_images/logo far && ln -s ../far reference_images/logo",
     RENDER "scenes/logo.yaml -o reference_images/logo/new.png"},
    {"mv reference_images shared", RENDER "scenes/logo.yaml -o shared/logo"},
    {"mv reference_images shared",
     RENDER "scenes/logo.yaml -o shared/logo/00000.png"},
    {"echo mine >seq/00001.png", RENDER "scenes/logo.yaml -o seq"},
    {"echo mine >seq/00001.png",
     RENDER "scenes/logo.yaml --resume -o new/../seq"},
    {"ln -sf ../logo.png seq/00001.png", RENDER "scenes/logo.yaml -o seq"},
    {"echo mine >sheet.png", RENDER "scenes/logo.yaml --sheet"},
    {"echo mine >logo.apng", RENDER "scenes/logo.yaml -o '{name}.apng'"},
    {"ln seq/00000.png a.apng", "goldframe encode seq -o a.apng"},
    {":", "goldframe encode seq -o reference_images/a.apng"},
    {":", "goldframe test --out reference_images"},
    {":", "goldframe test --junit reference_images/logo/00000.png"},
    {"goldframe test --out s", "goldframe merge s --out reference_images/x"},
    {"goldframe test --out s && ln s/results.json j.xml.txt",
     "goldframe merge s --junit j.xml.txt"},
};

TEST_LOOP(an_output_that_would_lose_a_file_is_refused, GF_COUNT(refusals))
{
    write_project();
    test_expect(0, "%s", refusals[_i][0]);
    const char *before = test_run(FILES).out;
    test_expect(2, "%s", refusals[_i][1]);
    ck_assert_str_eq(test_run(FILES).out, before);
}

TEST(a_junit_file_does_not_replace_an_include)
{
    test_write("a.frag",
               "#include \"more.xml\"\nvoid main() { gl_FragColor = c; }");
    test_write("more.xml", "const vec4 c = vec4(1);\n");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe test a.frag --size 4 --junit more.xml").err,
        "which this run reads");
    ASSERT_CONTAINS(test_read("more.xml"), "const");
    test_expect(
        1, "echo old >j.xml && goldframe test a.frag --size 4 --junit j.xml");
    ASSERT_CONTAINS(test_read("j.xml"), "<testsuites");
}

TEST(earlier_results_stay_if_they_are_inputs_or_goldens)
{
    write_project();
    test_expect(1, "goldframe test --size 8");
    test_expect(2, "goldframe test --goldens goldframe-results/actual");
    test_write("b.yaml",
               "passes: [{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: "
               "goldframe-results/diff/../actual/logo/00000.png}}]}]\n");
    ASSERT_CONTAINS(test_expect(2, "goldframe test b.yaml").err,
                    "which this run reads");
    ck_assert(gf_file_exists("goldframe-results/actual/logo/00000.png"));
}

static const char *const own_outputs[] = {"png", "png --sheet", "apng", "y4m",
                                          "gif", "webp",        "mp4",  "webm"};

TEST_LOOP(a_render_replaces_what_an_earlier_one_wrote, GF_COUNT(own_outputs))
{
    write_project();
    test_expect(0, RENDER "scenes -o 'out/{name}'.%s", own_outputs[_i]);
    const char *before = test_run("cksum out/*").out;
    test_expect(0, RENDER "scenes --size 8 -o 'out/{name}'.%s",
                own_outputs[_i]);
    ck_assert_str_ne(test_run("cksum out/*").out, before);
}

TEST(the_one_named_file_is_replaced_and_so_is_an_empty_frame_on_resume)
{
    write_project();
    test_expect(0, "echo mine >a.png && " RENDER "scenes/logo.yaml -o a.png");
    ASSERT_PIXEL(test_picture("a.png"), 0, 0, 255, 0, 0, 0);
    test_expect(2, ": >seq/00001.png && " RENDER "scenes/logo.yaml -o seq");
    test_expect(0, "truncate -s 60 seq/00000.png && " RENDER
                   "scenes/logo.yaml -o seq --resume");
    ASSERT_PIXEL(test_picture("seq/00001.png"), 0, 0, 255, 0, 0, 0);
}
