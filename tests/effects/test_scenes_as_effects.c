#include "support/bitmap.h"
#include "support/picture.h"

static const char shot[] =
    "camera: {position: [0, 4, 6], target: [0, 0, 0]}\n"
    "textures: {grain: {noise: white, size: 4}}\n"
    "meshes:\n"
    "  rock: {shape: sphere, roughen: 0.2}\n"
    "  field: {scatter: {mesh: rock, count: 9, radius: 3}}\n"
    "particles: {sparks: {rate: 200, life: 1, speed: [1, 3], size: 0.3}}\n"
    "passes:\n"
    "- clear: {random: [[0, 0, 0], [1, 1, 1]]}\n"
    "  draws:\n"
    "  - {mesh: field, uniforms: {image: grain}, rotate: {random: [0, 90], "
    "count: 3}}\n"
    "  - {particles: sparks}\n";

#define OWN "seed: 7\nlight: {direction: [-1, 0.2, 0], color: [1, 0, 0]}\n"

/* The shot's keys, and its caller's. */
static const char *const headers[][2] = {
    {OWN, "seed: 3\nlight: {color: [0, 0, 1], haze: 0.3}\n"},
    {"", OWN},
};

TEST_LOOP(an_effect_has_its_own_light_and_seed_or_else_its_callers,
          GF_COUNT(headers))
{
    test_write("alone.yaml", test_format(OWN "%s", shot));
    test_write("shot.yaml", test_format("%s%s", headers[_i][0], shot));
    test_write("middle.yaml", "passes: [{name: inner, effect: shot.yaml}]");
    test_write("film.yaml",
               test_format("%spasses: [{name: any, effect: middle.yaml}]",
                           headers[_i][1]));
    ck_assert(
        test_bitmap_equal(test_render("alone.yaml --size 48x32 --frames 9"),
                          test_render("film.yaml --size 48x32 --frames 9")));
}

TEST_LOOP(a_built_in_scene_has_one_name_everywhere, 2)
{
    test_write("sub/a.yaml", _i ? "include: builtin:clouds"
                                : "passes: [{effect: builtin:clouds}]");
    ck_assert(test_bitmap_equal(
        test_render("sub/a.yaml --size 32x18 --frames 0"),
        test_render("builtin:clouds --size 32x18 --frames 0")));
}
