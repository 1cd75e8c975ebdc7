/* The built-in materials, on pictures that can be worked out by hand. */
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

/* Looks down on 4 by 4 units of ground, at 16 pixels a unit, with -Z on top. */
#define FROM_ABOVE                                                             \
    "size: 64x64\ncamera: {position: [0, 10, 0], orthographic: 4, near: 1, "   \
    "far: 20}\n"
#define SUN                                                                    \
    "light: {direction: [1, 1, 0], color: [0.8, 0.8, 0.8], sky: [0.2, 0.2, "   \
    "0.4], ground: [0, 0, 0]"

static const gf_image *picture_of(const char *scene)
{
    test_write("s.yaml", scene);
    return test_render("s.yaml --frames 0");
}

TEST_LOOP(lit_is_sun_and_sky_on_whichever_side_is_seen, 3)
{
    static const char *const placements[] = {"scale: 2", "scale: [-2, 2, 2]",
                                             "rotate: [180, 0, 0]"};
    const gf_image *image = picture_of(test_format(
        FROM_ABOVE SUN
        "}\npasses: [{draws: {mesh: plane, color: [1, 0.5, 1], %s}}]",
        placements[_i]));
    double sun = 0.8 * M_SQRT1_2;
    ASSERT_PIXEL(image, 32, 32, 255 * (sun + 0.2), 127.5 * (sun + 0.2),
                 255 * (sun + 0.4), 1);
}

TEST(haze_thickens_with_distance)
{
    const gf_image *image =
        picture_of(FROM_ABOVE SUN ", haze: 0.1, haze_color: [1, 0, 0]}\n"
                                  "passes: [{draws: {mesh: plane, color: [0, "
                                  "1, 0], uniforms: {glow: 1}}}]");
    ASSERT_PIXEL(image, 32, 32, 255 * (1 - exp(-1)), 255 * exp(-1), 0, 1);
}

TEST(a_shadow_falls_away_from_the_sun_and_nowhere_else)
{
    const gf_image *image =
        picture_of(FROM_ABOVE SUN
                   "}\ngroups: {all: [{mesh: plane, scale: 2}, {mesh: plane, "
                   "scale: 0.5, position: [1, 2, -1]}]}\n"
                   "passes:\n- {name: sun, size: 256, draws: {group: all, "
                   "material: shadow, uniforms: {shadow_area: [0, 0, 0, 4]}}}\n"
                   "- draws: {group: all, uniforms: {shadow_map: sun.depth, "
                   "shadow_area: [0, 0, 0, 4]}}");
    double lit = 255 * (0.8 * M_SQRT1_2 + 0.2);
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            int from_centre =
                abs(x - 16) > abs(y - 16) ? abs(x - 16) : abs(y - 16);
            if (from_centre < 6 || from_centre > 10)
                ck_assert_double_eq_tol(test_pixel(image, x, y)[0],
                                        from_centre < 6 ? 51 : lit, 1);
        }
    }
}

/* The ground rises through the sprite, and meets it in the middle. */
TEST(a_soft_sprite_fades_out_before_it_meets_the_ground)
{
    const gf_image *image = picture_of(
        FROM_ABOVE "particles: {puff: {bursts: [[0, 1]], size: 4}}\n"
                   "passes:\n- {name: world, draws: {mesh: plane, scale: 4, "
                   "rotate: [0, 0, 45], material: unlit, color: [0, 0, 0]}}\n"
                   "- {clear: world, draws: {particles: puff, uniforms: "
                   "{depth: world.depth, falloff: 0, softness: 0.25}}}");
    for (int x = 0; x < 64; x++) {
        double gap = fmin(fmax((31.5 - x) / 16, 0), 1),
               level = 255 * gap * gap * (3 - 2 * gap);
        ASSERT_PIXEL(image, x, 20, level, level, level, 1.5);
    }
}

TEST(a_stream_shows_only_where_its_load_is)
{
    const gf_image *image = picture_of(
        FROM_ABOVE SUN "}\npaths: {belt: {segments: [4], start: [-2, 0, 0]}}\n"
                       "streams: {ore: {path: belt, loads: [[-3, -1.5]], fade: "
                       "0.5}}\npasses: [{draws: {stream: ore}}]");
    double sun = 255 * 0.8 * M_SQRT1_2;
    ASSERT_PIXEL(image, 32, 32, sun + 51, sun + 51, sun + 102, 1);
    ASSERT_PIXEL(image, 15, 32, 0, 0, 0, 0);
    ASSERT_PIXEL(image, 48, 32, 0, 0, 0, 0);
    ASSERT_PIXEL(image, 32, 41, 0, 0, 0, 0);
    ck_assert_int_eq(test_pixel(image, 17, 32)[0],
                     test_pixel(image, 46, 32)[0]);
}

TEST(a_models_texture_is_the_right_way_up)
{
    test_write("card.frag", "void main() { gl_FragColor = "
                            "vec4(floor(gl_FragCoord.xy / 4.0), 0, 1); }");
    test_expect(0, "goldframe render card.frag --device software --size 8x8 "
                   "--frames 0 -o 'my card.png'");
    test_write("a.mtl", "newmtl m\nKd 0 0 0\nmap_Kd C:\\art\\my card.png\n");
    test_write("a.obj",
               "mtllib a.mtl\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nv -2 0 -2\nvt 0 "
               "0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4\n");
    const gf_image *image =
        picture_of(FROM_ABOVE "meshes: {it: {file: a.obj}}\npasses: [{draws: "
                              "{mesh: it, material: unlit}}]");
    ASSERT_PIXEL(image, 16, 16, 0, 255, 0, 2);
    ASSERT_PIXEL(image, 48, 48, 255, 0, 0, 2);
}

TEST(a_point_light_falls_off_with_distance_and_follows_its_node)
{
    const gf_image *image = picture_of(
        FROM_ABOVE "nodes: {lamp: {position: [1 / 32, 1, 1 / 32]}}\n"
                   "light: {color: [0, 0, 0], sky: [0, 0, 0], points: ["
                   "{position: lamp.position, color: '#ff0000', range: 1000},"
                   "{position: [1 / 32, 1, 1 / 32], color: [0, 1, 0], "
                   "intensity: 2, range: 2}, {position: [0, -1, 0]}]}\n"
                   "passes: [{draws: {mesh: plane, scale: 2}}]");
    ASSERT_PIXEL(image, 32, 32, 255 / 2.0, 255 * pow(1 - 1 / 16.0, 2), 0, 1);
    ASSERT_PIXEL(image, 48, 32, 255 * M_SQRT1_2 / 3,
                 255 * 2 * M_SQRT1_2 / 3 * pow(1 - 1 / 4.0, 2), 0, 1);
    ck_assert_int_eq(test_pixel(image, 0, 0)[1], 0);
}

TEST(a_misspelt_key_of_a_point_light_is_located)
{
    test_write("s.yaml", "light: {points: [{rang: 2}]}\npasses: [{draws: "
                         "{mesh: plane}}]");
    const char *error = test_expect(2, "goldframe check s.yaml").err;
    ASSERT_CONTAINS(error, "s.yaml:1:19");
    ASSERT_CONTAINS(error, "did you mean 'range'?");
}

#define PUFF "particles: puff, uniforms: {falloff: 0, "
#define SPRITE "sprite: [0, 0, 1, 1], uniforms: {"

/* The particle is 1.25 s old, of 2 s. */
static const struct {
    const char *draw;
    double frame;
} flips[] = {
    {PUFF, 3},
    {PUFF "frame_count: 4, ", 2},
    {PUFF "frame_rate: 8, ", 10 - 6},
    {PUFF "frame_blend: true, ", 5 * 0.625},
    {SPRITE "frame: 5.5, ", 5},
    {SPRITE "frame: 4, frame_count: 3, ", 1},
};

/* Cell n of the sheet, from its top left, has 40 n in red. */
TEST_LOOP(a_flipbook_shows_one_whole_cell, GF_COUNT(flips))
{
    const gf_image *image = picture_of(test_format(
        FROM_ABOVE "particles: {puff: {bursts: [[-1.25, 1]], warm_up: 2, life: "
                   "2, speed: 0, size: 4}}\npasses:\n- {name: sheet, size: "
                   "12x8, draws: {fragment: {code: 'void main() { vec2 c = "
                   "floor(gl_FragCoord.xy / 4.0); gl_FragColor = vec4((c.x + "
                   "3.0 - 3.0 * c.y) * 40.0 / 255.0, 1, 0, 1); }'}}}\n"
                   "- draws: {%s image: sheet, flipbook: [3, 2]}}",
        flips[_i].draw));
    for (int i = 0; i < 64; i++)
        ASSERT_PIXEL(image, i, i, 40 * flips[_i].frame, 255, 0, 1);
}

TEST(a_flipbook_with_no_cells_is_refused)
{
    test_write("s.yaml", "passes: [{draws: {" SPRITE "flipbook: [4, 0]}}}]");
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "whole numbers of columns and rows");
}

/* Red sprites lie at heights 1 and 3, and a green one between them. */
TEST_LOOP(sprites_of_several_draws_are_sorted_together_on_request, 2)
{
    const gf_image *image = picture_of(test_format(
        FROM_ABOVE
        "particles:\n  red: {bursts: [[-3, 1], [-1, 1]], warm_up: 4, life: 9, "
        "size: 4}\n  green: {bursts: [[-2, 1]], warm_up: 4, life: 9, size: 4}\n"
        "groups: {both: [{particles: red, color: [1, 0, 0, 0.5]}, {particles: "
        "green, color: [0, 1, 0, 0.5], blend: %s}]}\npasses: [{draws: {group: "
        "both, sort_together: true, uniforms: {falloff: 0}}}]",
        _i ? "add" : "alpha"));
    ASSERT_PIXEL(image, 32, 32, 255 * (_i ? 0.75 : 0.625), 255 * 0.25, 0, 1.5);
}

/* A draw with `attributes` may put a sprite anywhere, so then all of them are
 * drawn strictly by depth. Some are behind the camera, or beside the frame. */
TEST(sprites_that_share_a_pixel_keep_their_order)
{
    for (int strict = 0; strict < 2; strict++) {
        test_write(
            "s.yaml",
            test_format(
                "size: 161x90\ncamera: {position: [0, 0, 2]}\nparticles:\n"
                "  a: &it {rate: 900, life: 1, warm_up: 1, shape: sphere, "
                "extent: 2.5, speed: 0,"
                " size: 0.1, angle: [0, 90]}\n  b: *it\n  c: *it\n"
                "groups: {all: [{particles: a, color: [1, 0, 0, 0.8]%s},"
                " {particles: b, color: [0, 0.5, 0], blend: add}, {particles: "
                "c, color: [0, 0, 1, 0.8]}]}\n"
                "passes: [{samples: 4, draws: {group: all, sort_together: "
                "true, uniforms: {falloff: 0}}}]",
                strict ? ", attributes: {uv: uv}" : ""));
        test_expect(0, "goldframe render s.yaml --frames 0 -o %d.png", strict);
    }
    test_expect(0, "goldframe diff --metric exact 0.png 1.png");
}
