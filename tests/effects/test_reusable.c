/* The built-in effects, on pictures whose result can be worked out by hand. */
#include "support/picture.h"

#include <math.h>
#include <stdlib.h>

/* A square of 8 by 8 pixels in the middle of 96 by 96. */
static const gf_image *bloom(const char *color, const char *settings)
{
    test_write("s.yaml",
               test_format("size: 96x96\npasses:\n"
                           "- { name: a, format: rgba32f, draws: { sprite: [44 "
                           "/ 96, 44 / 96, 8 / 96, 8 / 96], color: %s } }\n"
                           "- { effect: bloom, with: { saturation: 1, %s } }\n",
                           color, settings));
    return test_render("s.yaml --frames 0");
}

/* Sigma is 2.4, 6 and 9.6 pixels: the light layer at full size and reduced. */
TEST_LOOP(bloom_is_symmetric_and_keeps_its_energy_and_width, 3)
{
    const double radius = 0.025 + 0.0375 * _i, sigma = radius * 96,
                 strength = 1 + 3 * _i;
    /* Red crosses the threshold by half, so half of the green glows. */
    const gf_image *image = bloom(
        "[1, 0.4, 0]", test_format("threshold: 0.5, radius: %g, strength: %g",
                                   radius, strength));
    double energy = 0, spread = 0;
    for (int y = 0; y < 96; y++) {
        for (int x = 0; x < 96; x++) {
            const int green = test_pixel(image, x, y)[1];
            if (abs(green - test_pixel(image, 95 - x, y)[1]) > 1 ||
                abs(green - test_pixel(image, y, x)[1]) > 1)
                ck_abort_msg("not symmetric at (%d, %d)", x, y);
            const double glow =
                green / 255.0 -
                (x >= 44 && x < 52 && y >= 44 && y < 52 ? 0.4 : 0);
            energy += glow;
            spread += glow * (x - 47.5) * (x - 47.5);
        }
    }
    ck_assert_double_eq_tol(energy / (64 * 0.2 * strength), 1, 0.03);
    ck_assert_double_eq_tol(
        sqrt(spread / energy) / sqrt(sigma * sigma + 64 / 12.0), 1, 0.06);
}

TEST(a_dim_pixel_glows_only_if_it_is_marked)
{
    ASSERT_PIXEL(bloom("[0.5, 0.5, 0.5]", "radius: 0.05"), 54, 48, 0, 0, 0, 0);
    ck_assert_int_gt(
        test_pixel(bloom("[0.5, 0.5, 0.5]", "radius: 0.05, marks: a"), 54,
                   48)[0],
        12);
}

TEST(the_glow_is_over_saturated)
{
    test_write(
        "s.yaml",
        "size: 8x8\npasses:\n- { format: rgba32f, clear: [0.4, 0.2, 0.2] }\n"
        "- { effect: bloom, with: { threshold: 0, saturation: 2 } }\n");
    const double grey = 0.2 + 0.2 * 0.2126;
    ASSERT_PIXEL(test_render("s.yaml --frames 0"), 4, 4, 255 * (1.2 - grey),
                 255 * (0.6 - grey), 255 * (0.6 - grey), 1);
}

/* A wall 20 units away whose red is u and green v, and a blue post 5 away that
 * covers columns 40 to 49. */
#define WALL_AND_POST                                                          \
    "size: 100x100\ncamera: { orthographic: 2 }\n"                             \
    "meshes: { wall: { positions: [[-1, -1], [1, -1], [1, 1], [-1, 1]], "      \
    "indices: [0, 1, 2, 0, 2, 3],\n"                                           \
    "  colors: [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]] } }\n"             \
    "passes:\n- name: world\n  draws:\n"                                       \
    "  - { mesh: wall, position: [0, 0, -10], material: unlit }\n"             \
    "  - { mesh: quad, position: [-0.1, 0, 5], scale: [0.1, 1, 1], material: " \
    "unlit, color: [0, 0, 1] }\n"

TEST(distortion_applies_red_and_green_but_never_drags_what_is_in_front)
{
    test_write(
        "s.yaml", WALL_AND_POST
        "- { format: rgba32f, depth_from: world, clear: [0.1, -0.2, 10, 1] }\n"
        "- { effect: distortion, with: { source: world } }\n");
    const gf_image *image = test_render("s.yaml --frames 0");
    ASSERT_PIXEL(image, 60, 50, 255 * 0.705, 255 * 0.295, 0, 1);
    ASSERT_PIXEL(image, 35, 50, 255 * 0.355, 255 * 0.495, 0, 1);
}

static double heat_offset(const char *camera, int x)
{
    test_write("s.yaml",
               test_format("size: 100x100\ncamera: %s\n"
                           "particles: { p: { bursts: [[0, 1]], speed: 0, "
                           "size: 1000, life: 9 } }\npasses:\n"
                           "- { name: world, draws: { mesh: quad, position: "
                           "[-2, 0, 1], material: unlit } }\n"
                           "- depth_from: world\n"
                           "  draws: { particles: p, material: heat, uniforms: "
                           "{ bumps: white, mask: white, strength: 2 } }\n",
                           camera));
    return test_pixel(test_render("s.yaml --frames 1"), x, 50)[0] / 255.0;
}

/* The cloud weighs 1.4 with a white mask, and the view is 2 * distance high. */
TEST(heat_weakens_with_distance_and_spares_what_is_in_front)
{
    ck_assert_double_eq_tol(heat_offset("{ position: [0, 0, 5], fov: 90 }", 50),
                            1.4 * 2 / 10, 0.004);
    ck_assert_double_eq_tol(
        heat_offset("{ position: [0, 0, 20], fov: 90 }", 50), 1.4 * 2 / 40,
        0.004);
    ck_assert_double_eq(heat_offset("{ position: [0, 0, 5], fov: 90 }", 25), 0);
}

TEST(depth_of_field_blurs_only_what_is_out_of_focus)
{
    test_write("s.yaml", "params: { focus: 5 }\n" WALL_AND_POST
                         "- { effect: depth_of_field, with: { focus: focus, "
                         "aperture: 0.06, limit: 0.06 } }\n");
    const gf_image *sharp = test_render("s.yaml --frames 0");
    ASSERT_PIXEL(sharp, 49, 50, 0, 0, 255, 0);
    ck_assert_int_lt(test_pixel(sharp, 52, 50)[2], 4);

    const gf_image *soft = test_render("s.yaml --frames 0 --set focus=20");
    ck_assert_int_gt(test_pixel(soft, 52, 50)[2], 40);
    ASSERT_PIXEL(soft, 60, 50, 255 * 0.605, 255 * 0.495, 0, 1);
}

/* The edge of a white plate is the line y = (x - 0.5) / 5, in pixels from the
 * middle, which meets no pixel's centre.
 */
TEST(smoothed_edges_approach_the_true_coverage_and_flat_areas_stay)
{
    test_write("s.yaml",
               "size: 60x60\nparams: { k: 1 }\ncamera: { orthographic: 60 }\n"
               "meshes: { plate: { positions: [[-100, -20], [0, -200], [100, "
               "20]] } }\n"
               "passes:\n- draws: { mesh: plate, position: [0.5, 0, 0], "
               "material: unlit }\n"
               "- { effect: smooth_edges, with: { strength: k } }\n");
    double errors[2] = {0};
    for (int k = 0; k < 2; k++) {
        const gf_image *image = test_render("s.yaml --frames 0 --set k=%d", k);
        for (int y = 0; y < 60; y++) {
            for (int x = 10; x < 50; x++) {
                const double cover =
                    fmin(fmax((x - 30) / 5.0 - (29 - y), 0), 1);
                errors[k] += fabs(test_pixel(image, x, y)[0] / 255.0 - cover);
            }
        }
    }
    ck_assert_double_gt(errors[0], 8);
    ck_assert_double_lt(errors[1], errors[0] / 5);
}

static const char *const effects[] = {
    "bloom", "smooth_edges",
    "depth_of_field, with: { focus: 2, aperture: 0.05, limit: 0.05 }"};

/* Whatever an effect does to the alpha, an orange thing stays that orange. */
TEST_LOOP(an_effect_leaves_no_dark_fringe_on_a_transparent_frame,
          GF_COUNT(effects))
{
    test_write(
        "s.yaml",
        test_format(
            "size: 48x48\nalpha: true\npasses:\n"
            "- draws: { mesh: quad, rotate: [0, 0, 10], scale: 3, material: "
            "unlit, color: [1, 0.4, 0, 0.6] }\n"
            "- { effect: %s%s }\n",
            effects[_i],
            _i ? ""
               : ", with: { threshold: 0.1, saturation: 1, strength: 0.3 }"));
    const gf_image *image = test_render("s.yaml --frames 0");
    int fringe = 0;
    for (int y = 0; y < 48; y++) {
        for (int x = 0; x < 48; x++) {
            const uint8_t *pixel = test_pixel(image, x, y);
            if (pixel[3] > 8 && pixel[3] < 140) {
                ASSERT_PIXEL(image, x, y, 255, 102, 0, 8);
                fringe++;
            }
        }
    }
    ck_assert_int_gt(fringe, 20);
}
