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
