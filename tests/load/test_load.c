#include "support/loading.h"
#include "support/picture.h"

#define PASS "passes:\n- fragment: a.frag\n"

TEST(only_passes_is_required)
{
    const gf_scene *scene = test_load(PASS, NULL);
    ck_assert(scene->size.width == 640 && scene->size.height == 360);
    ck_assert(scene->fps.numerator == 30 && scene->fps.denominator == 1);
    ck_assert_int_eq(scene->frame_count, 120);
    ck_assert_int_eq(scene->seed, 0);
    ck_assert_int_eq(scene->passes.items[0].targets[0].format, GF_FORMAT_RGBA8);
}

TEST(the_format_is_float_for_blending_and_for_history)
{
    const gf_scene *scene = test_load(
        "passes:\n"
        "- { name: a, draws: [{ mesh: cube, blend: add }] }\n"
        "- { name: b, fragment: a.frag, uniforms: { x: c.previous } }\n"
        "- { name: c, fragment: a.frag }\n"
        "- { name: d, fragment: a.frag, clear: previous, format: rgba8 }\n"
        "- { name: e, clear: a, draws: [{ mesh: cube }] }\n",
        NULL);
    const gf_format expected[] = {GF_FORMAT_RGBA16F, GF_FORMAT_RGBA8,
                                  GF_FORMAT_RGBA16F, GF_FORMAT_RGBA8,
                                  GF_FORMAT_RGBA16F};
    for (size_t i = 0; i < GF_COUNT(expected); i++)
        ck_assert_int_eq(scene->passes.items[i].targets[0].format, expected[i]);
    ck_assert(scene->passes.items[4].premultiplied);
    ck_assert_str_eq(scene->passes.items[4].depth_from.name, "a");
}

TEST(options_replace_what_the_scene_says)
{
    const char *sets[] = {"k=5", "k=7", "tint=#00ff00", "v=[1, k]"};
    const gf_scene *scene = test_load(
        "size: 10x10\nparams: { k: 1, tint: [1, 1, 1], v: 0 }\n" PASS
        "  uniforms: { x: k * width, tint: tint, v: v }\ntest: { size: 4x4 }\n",
        &(gf_load_options){.size = {20, 8},
                           .fps = {30000, 1001},
                           .duration = 1.001,
                           .for_test = true,
                           .sets = {sets, GF_COUNT(sets)}});
    ck_assert_int_eq(scene->frame_count, 30);
    ck_assert_double_eq(test_uniform(scene, 0, "x")->numbers[0].constant, 140);
    ck_assert_double_eq(test_uniform(scene, 0, "tint")->numbers[1].constant, 1);
    ck_assert_double_eq(test_uniform(scene, 0, "v")->numbers[1].constant, 7);
}

TEST(setting_an_unknown_parameter_is_an_error_with_a_hint)
{
    const char *sets[] = {"raech=9"};
    const gf_diag *error = test_load_error(
        "params: { reach: 15 }\n" PASS, &(gf_load_options){.sets = {sets, 1}});
    ck_assert_str_eq(error->hint, "did you mean 'reach'?");
}

TEST(structs_and_arrays_of_them_are_set_by_name)
{
    const gf_scene *scene =
        test_load(PASS "  uniforms: { lights: [{ power: 1 }, { power: 2 }], "
                       "maps: [white, black] }\n",
                  NULL);
    ck_assert_double_eq(
        test_uniform(scene, 0, "lights[1].power")->numbers[0].constant, 2);
    ck_assert_int_eq(test_uniform(scene, 0, "maps[1]")->kind, GF_UNIFORM_IMAGE);
}

TEST(an_effect_keeps_its_own_names_each_time_it_is_used)
{
    test_write("fx/twice.yaml",
               "params: { k: 1 }\ninputs: { source: last }\npasses:\n"
               "- { name: a, scale: 0.5, fragment: ../a.frag, uniforms: { s: "
               "source, k: k } }\n"
               "- { fragment: ../a.frag, uniforms: { s: a } }\n");
    const gf_scene *scene = test_load(
        "params: { k: 10 }\npasses:\n- { name: a, fragment: a.frag }\n"
        "- { effect: fx/twice.yaml, with: { k: k + 1 } }\n"
        "- { effect: fx/twice.yaml, scale: 0.5, with: { source: a } }\n"
        "- { fragment: a.frag, uniforms: { s: twice } }\n",
        NULL);
    const char *names[] = {"a",         "twice/a", "twice",
                           "twice_2/a", "twice_2", "pass4"};
    const size_t reads[] = {0, 0, 1, 0, 3, 2};
    ck_assert_uint_eq(scene->passes.count, GF_COUNT(names));
    for (size_t i = 1; i < GF_COUNT(names); i++) {
        ck_assert_str_eq(scene->passes.items[i].label.name, names[i]);
        ck_assert_uint_eq(test_uniform(scene, i, "s")->image.index, reads[i]);
    }
    ck_assert_double_eq(test_uniform(scene, 1, "k")->numbers[0].constant, 11);
    ck_assert_double_eq(test_uniform(scene, 3, "k")->numbers[0].constant, 1);
    ck_assert_int_eq(scene->passes.items[3].size.width, 160);
}

TEST(an_included_file_is_merged_by_name_and_keeps_its_folder)
{
    test_write("parts/_base.yaml",
               "size: 8x8\nparams: { a: 1, b: 2 }\npasses:\n"
               "- { fragment: b.frag, uniforms: { x: [a, b] } }\n");
    test_write("parts/b.frag", "void main() {}");
    const gf_scene *scene =
        test_load("include: parts/_base.yaml\nparams: { b: 5 }\n", NULL);
    ck_assert_int_eq(scene->size.width, 8);
    ck_assert_double_eq(test_uniform(scene, 0, "x")->numbers[0].constant, 1);
    ck_assert_double_eq(test_uniform(scene, 0, "x")->numbers[1].constant, 5);
}

TEST(a_group_takes_the_keys_of_its_use)
{
    const gf_scene *scene =
        test_load("groups: { g: [{ mesh: cube, scale: 2 }, { mesh: sphere, "
                  "cull: back }] }\n"
                  "passes: [{ draws: [{ group: g, cull: front }] }]\n",
                  NULL);
    const gf_draw *draws = scene->passes.items[0].draws.items;
    ck_assert_uint_eq(scene->passes.items[0].draws.count, 2);
    ck_assert(draws[0].cull == GF_CULL_FRONT && draws[1].cull == GF_CULL_FRONT);
    ck_assert_double_eq(draws[0].placement.scale[2].constant, 2);
}

TEST(macros_take_parameters_and_the_command_line_comes_last)
{
    const char *defines[] = {"D=x", "E"};
    const gf_scene *scene =
        test_load("params: { n: 4 * 2, f: 2.0 }\ndefines: { A: n }\n" PASS
                  "  defines: { B: f, C: true }\n",
                  &(gf_load_options){.defines = {defines, 2}});
    const gf_defines *all = &scene->passes.items[0].draws.items[0].defines;
    const char *expected[] = {"A=8", "B=2.0", "C=1", "D=x", "E=1"};
    ck_assert_uint_eq(all->count, GF_COUNT(expected));
    for (size_t i = 0; i < all->count; i++)
        ck_assert_str_eq(
            test_format("%s=%s", all->items[i].name, all->items[i].value),
            expected[i]);
}

#define SHOW(texture)                                                          \
    "size: 4x4\npasses:\n- draws: { sprite: [0, 0, 1, 1], uniforms: { image: " \
    "{ texture: " texture " } } }\n"

TEST(a_scene_as_windows_saves_it_gives_the_clean_picture)
{
    test_write(
        "mes sc\xC3\xA8nes/\xC3\xA9t\xC3\xA9.YML",
        "\xEF\xBB\xBF# \xC3\xA9t\xC3\xA9\r\nsize: 4X4\r\nparams:\r\n"
        "  base: &base { fragment: a b.frag }\r\npasses:\r\n  - <<: *base\r\n"
        "    uniforms: { tint: \"#FF8800\", k: 5e-1 }");
    test_write("mes sc\xC3\xA8nes/a b.frag",
               "\xEF\xBB\xBFuniform vec3 tint;\r\nuniform float k;\r\n"
               "void main() { gl_FragColor = vec4(tint * k, 1.0); }");
    test_expect(0, "LC_ALL=de_DE.UTF-8 goldframe render mes*/*.YML --device "
                   "software --frames 0 -o a.png");
    ASSERT_PIXEL(test_picture("a.png"), 1, 1, 127.5, 68, 0, 0.5);
}

TEST(a_gradient_runs_upwards_through_its_stops)
{
    test_write(
        "s.yaml",
        SHOW(
            "{ size: 4, gradient: [[0.25, [0, 0, 0]], [0.75, [1, 0.4, 0]]] }"));
    const gf_image *image = test_render("s.yaml --frames 0");
    const double parts[] = {1, 0.75, 0.25, 0};
    for (int y = 0; y < 4; y++)
        ASSERT_PIXEL(image, 0, y, 255 * parts[y], 102 * parts[y], 0, 0.6);
}

TEST(a_missing_image_is_an_error_unless_placeholders_are_asked_for)
{
    test_write("s.yaml", SHOW("gone.png"));
    ASSERT_CONTAINS(
        test_expect(2, "goldframe render s.yaml --frames 0 -o a.png").err,
        "s.yaml:3:64: error: cannot read 'gone.png'");
    test_expect(1, "test -e a.png");
    test_expect(0,
                "goldframe render s.yaml --placeholders --frames 0 -o a.png");
}

TEST(a_gap_in_an_image_sequence_is_an_error)
{
    test_write("s.yaml", SHOW("'f/%05d.png'"));
    test_write("c.yaml", "size: 2x2\npasses: [{ clear: [t, 0, 0] }]");
    test_expect(0, "goldframe render c.yaml --frames 0,1,2,6 -o f");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe render s.yaml --frames 0 -o a.png").err,
        "'f/00003.png' is missing");
}

static const char *const after_blending[] = {
    "effect: copy.fs",
    "draws: { sprite: [0, 0, 1, 1], blend: alpha, uniforms: { image: pass1 } }",
};

TEST_LOOP(a_blended_colour_survives_the_next_pass, GF_COUNT(after_blending))
{
    test_write("copy.fs",
               "/*{ \"INPUTS\": [{ \"NAME\": \"inputImage\", \"TYPE\": "
               "\"image\" }] }*/\n"
               "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); }");
    test_write("s.yaml", test_format("size: 4x4\nalpha: true\npasses:\n"
                                     "- draws: { sprite: [0, 0, 1, 1], blend: "
                                     "alpha, color: [1, 0.4, 0, 0.6] }\n- %s\n",
                                     after_blending[_i]));
    const gf_image *image = test_render("s.yaml --frames 0");
    ASSERT_PIXEL(image, 1, 1, 255, 102, 0, 1);
    ck_assert_int_eq(test_pixel(image, 1, 1)[3], 153);
}

TEST(a_plain_sprite_shows_its_texture_s_transparency)
{
    test_write(
        "s.yaml",
        "size: 4x4\ntextures: { glass: { color: [1, 0, 0, 0.2] } }\npasses:\n"
        "- { clear: [0, 1, 0], draws: { sprite: [0, 0, 1, 1], uniforms: { "
        "image: glass } } }\n");
    ASSERT_PIXEL(test_render("s.yaml --frames 0"), 1, 1, 51, 204, 0, 1);
}

TEST(a_macro_stays_a_float_when_its_parameter_is_set_to_a_whole_number)
{
    const char *sets[] = {"k=1"};
    const gf_scene *scene =
        test_load("params: { k: 2.0 }\n" PASS "  defines: { K: k }\n",
                  &(gf_load_options){.sets = {sets, 1}});
    ck_assert_str_eq(
        scene->passes.items[0].draws.items[0].defines.items[0].value, "1.0");
}

TEST(likely_slips_are_named)
{
    ASSERT_CONTAINS(test_expect(2, "goldframe render clouds -o out").err,
                    "builtin:clouds");
    test_write("s.yaml",
               "params: { n: 1 }\ntextures: { n: { noise: white } }\n"
               "passes: [{ draws: { mesh: cube, uniforms: { image: n } } }]");
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "this parameter hides the image");
}

TEST(a_macro_is_true_however_yaml_spells_it)
{
    const gf_scene *scene =
        test_load(PASS "  defines: { A: True, B: FALSE }\n", NULL);
    const gf_define *defines =
        scene->passes.items[0].draws.items[0].defines.items;
    ck_assert_str_eq(defines[0].value, "1");
    ck_assert_str_eq(defines[1].value, "0");
}

TEST(a_group_s_keyframes_are_replaced_whole_and_its_uniforms_by_name)
{
    const gf_scene *scene =
        test_load("groups: { g: { fragment: a.frag, uniforms: { a: 1, b: 2 },\n"
                  "  visible: { keys: [[0, 0], [1, 1]], loop: repeat } } }\n"
                  "passes:\n- draws: { group: g, uniforms: { b: 3 },\n"
                  "    visible: { keys: [[0, 0], [2, 1]] } }\n",
                  NULL);
    ck_assert_double_eq(
        test_number_at(&scene->passes.items[0].draws.items[0].visible, 3), 1);
    ck_assert_double_eq(test_uniform(scene, 0, "a")->numbers->constant, 1);
    ck_assert_double_eq(test_uniform(scene, 0, "b")->numbers->constant, 3);
}

TEST(images_named_light_and_clock_hide_neither)
{
    const gf_scene *scene =
        test_load("light: { haze: 2 }\npasses:\n"
                  "- { name: light, draws: { mesh: cube } }\n"
                  "- name: clock\n  fragment: a.frag\n"
                  "  uniforms: { x: light.haze * 2, y: light.depth, z: "
                  "clock.duration }\n",
                  NULL);
    ck_assert_double_eq(test_uniform(scene, 1, "x")->numbers->constant, 4);
    ck_assert_double_eq(test_uniform(scene, 1, "z")->numbers->constant, 4);
    ck_assert_int_eq(test_uniform(scene, 1, "y")->image.kind,
                     GF_IMAGE_PASS_DEPTH);
}

TEST(a_sprite_of_its_own_pass_s_last_frame_keeps_its_colour)
{
    test_write("s.yaml",
               "size: 4x4\npasses:\n- name: trail\n  draws:\n"
               "  - { sprite: [0, 0, 1, 1], blend: alpha, visible: frame == 0, "
               "color: [1, 1, 1, 0.6] }\n"
               "  - { sprite: [0, 0, 1, 1], blend: alpha, uniforms: { image: "
               "trail.previous } }\n");
    ASSERT_PIXEL(test_render("s.yaml --frames 1"), 1, 1, 153, 153, 153, 1);
}
