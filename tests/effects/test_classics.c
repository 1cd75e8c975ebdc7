/* The shipped scenes against values that are worked out here, by other means.
 */
#include "support/loading.h"
#include "support/picture.h"

#include <math.h>

static const gf_image *render_scene(const char *name, const char *options)
{
    return test_render("'%s' %s",
                       test_source_path(test_format("scenes/%s.yaml", name)),
                       options);
}

static void make_image(const char *name, const char *size, const char *color)
{
    test_write("image.frag",
               test_format("uniform vec2 u_resolution; void main() {"
                           "vec2 uv = gl_FragCoord.xy / u_resolution;"
                           "gl_FragColor = %s; }",
                           color));
    test_expect(0,
                "goldframe render image.frag --device software --alpha --size "
                "%s --frames 0 -o %s",
                size, name);
}

/* The picture's red is u and its green is v, so a pixel shows where it was
 * read. */
TEST(haze_moves_pixels_by_the_map_and_most_at_the_bottom)
{
    make_image("ramp.png", "256x256", "vec4(uv, 0, 1)");
    make_image("map.png", "4x4", "vec4(1.0, 0.2, 0, 1)");
    const gf_image *image = render_scene(
        "heat_haze", "--size 100x100 --frames 9 --set strength=0.05 "
                     "--set picture=ramp.png --set map=map.png");
    for (int y = 5; y < 95; y += 11) {
        const double u = 0.405, v = 1 - (y + 0.5) / 100, push = 0.05 * (1 - v);
        ASSERT_PIXEL(image, 40, y, 255 * (u + push), 255 * (v - 0.6 * push), 0,
                     1.1);
    }
}

TEST(the_haze_map_rises_a_fifth_of_its_height_each_second)
{
    make_image("ramp.png", "256x256", "vec4(uv, 0, 1)");
    make_image("map.png", "4x100",
               "vec4(step(0.1, uv.y) * step(uv.y, 0.2), 0.5, 0, 1)");
    const gf_image *image =
        render_scene("heat_haze", "--size 100x100 --time 1 --set strength=0.05 "
                                  "--set picture=ramp.png --set map=map.png");
    /* The band that pushes right has moved from v = 0.1..0.2 to 0.3..0.4. */
    for (int y = 2; y < 95; y += 5) {
        const double v = 1 - (y + 0.5) / 100, way = v > 0.3 && v < 0.4 ? 1 : -1;
        ck_assert_double_eq_tol(test_pixel(image, 40, y)[0],
                                255 * (0.405 + way * 0.05 * (1 - v)), 1.1);
    }
}

/* The ray of a pixel meets the plane of the triangles; the fog at each corner
 * is then mixed by where in the triangle that is. */
TEST(fog_follows_the_linear_formula_in_clip_space)
{
    const gf_image *image = render_scene("fog", "--size 200x200 --frames 0");
    const double corners[3][2] = {{0, 1}, {-1, -1}, {1, -1}};
    const double colors[3][3] = {{0, 1, 0}, {1, 1, 0}, {0, 1, 1}};
    const double turned = 3 * sqrt(0.5), near = 0.3, far = 1000;
    const int pixels[][2] = {{100, 70}, {80, 135}, {115, 130}, {100, 110}};
    for (size_t p = 0; p < GF_COUNT(pixels); p++) {
        const double dx = ((pixels[p][0] + 0.5) / 100 - 1) * tan(M_PI / 6);
        const double dy = (1 - (pixels[p][1] + 0.5) / 100) * tan(M_PI / 6);
        const double away = 10 / (1 - dx);
        const double x = away * dx / turned, top = (away * dy / 3 + 1) / 2;
        const double weights[3] = {top, (1 - top - x) / 2, (1 - top + x) / 2};
        double rgb[3] = {0};
        for (int k = 0; k < 3; k++) {
            const double depth = 10 + turned * corners[k][0];
            const double clip =
                (depth * (far + near) - 2 * far * near) / (far - near);
            for (int c = 0; c < 3; c++)
                rgb[c] += 255 * weights[k] *
                          (1 + (colors[k][c] - 1) * (15 - clip) / 15);
        }
        ASSERT_PIXEL(image, pixels[p][0], pixels[p][1], rgb[0], rgb[1], rgb[2],
                     1);
    }
    ASSERT_PIXEL(image, 5, 5, 255, 255, 255, 0);
}

TEST(without_wisps_the_walk_s_fog_is_linear_in_distance)
{
    test_write("s.yaml",
               test_format("include: '%s'\ncamera: { position: [0, 8.5, 30], "
                           "target: [0, 0, 30], up: [0, 0, -1] }",
                           test_source_path("scenes/fog_walk.yaml")));
    const char *line = "s.yaml --size 9x9 --frames 0 --set wisps=0";
    const uint8_t *clear =
        test_pixel(test_render("%s --set end_fog=1e9", line), 4, 4);
    ASSERT_PIXEL(test_render("%s", line), 4, 4,
                 0.75 * clear[0] + 0.25 * 0.8 * 255,
                 0.75 * clear[1] + 0.25 * 0.84 * 255,
                 0.75 * clear[2] + 0.25 * 0.88 * 255, 1);
}

static bool ray_meets_a_sphere(const gf_param *spheres, double eye_z, double dx,
                               double dy, double margin)
{
    const double length = sqrt(dx * dx + dy * dy + 1);
    for (size_t i = 0; i < spheres->count; i += 4) {
        const gf_number *s = spheres->numbers + i;
        const double x = s[0].constant, y = s[1].constant,
                     z = s[2].constant - eye_z;
        const double along = fmax(0, (x * dx + y * dy - z) / length);
        if (sqrt(x * x + y * y + z * z - along * along) <
            s[3].constant + margin)
            return true;
    }
    return false;
}

/* From outside the cube, and from inside it with spheres behind the eye. */
TEST_LOOP(marched_spheres_have_their_exact_silhouettes, 2)
{
    const double eye_z = _i ? -0.5 : 20;
    const gf_scene *scene =
        test_load(test_format("include: '%s'\ncamera: { position: [0, 0, %g], "
                              "target: [0, 0, -50], fov: 70 }",
                              test_source_path("scenes/spheres.yaml"), eye_z),
                  NULL);
    const gf_param *spheres = &scene->params.items[3];
    ck_assert_uint_eq(spheres->count, 64);
    for (size_t i = 3; i < spheres->count; i += 4)
        ck_assert(spheres->numbers[i].constant >= 0.5 &&
                  spheres->numbers[i].constant <= 2);

    const gf_image *image = test_render("scene.yaml --size 120x120 --frames 0");
    int hits = 0, misses = 0;
    for (int y = 0; y < 120; y++) {
        for (int x = 0; x < 120; x++) {
            const double dx = ((x + 0.5) / 60 - 1) * tan(35 * M_PI / 180);
            const double dy = (1 - (y + 0.5) / 60) * tan(35 * M_PI / 180);
            if (ray_meets_a_sphere(spheres, eye_z, dx, dy, -0.01)) {
                /* Half yellow over the grey background. */
                ASSERT_PIXEL(image, x, y, 127.5 * 1.42, 127.5 * 1.45,
                             127.5 * 0.52, 1);
                hits++;
            } else if (!ray_meets_a_sphere(spheres, eye_z, dx, dy, 0.05)) {
                if (test_pixel(image, x, y)[0] > 110)
                    ck_abort_msg("a sphere at (%d, %d), where there is none", x,
                                 y);
                misses++;
            }
        }
    }
    ck_assert_int_gt(hits, 500);
    ck_assert_int_gt(misses, 500);
}

TEST(clouds_are_tinted_doubled_and_clamped_over_the_gradient)
{
    make_image("map.png", "4x4", "vec4(0.5, 0.5, 0, 0.6)");
    const char *options = "--size 16x10 --frames 0 --set map=map.png "
                          "--set shoulder=0 --set tint=[1,0.7,0.5]";
    const double thickness = (0.6 - 1 + 0.6) * 2.3 + 0.16;
    ASSERT_PIXEL(
        render_scene("clouds", test_format("%s --set cover=0.6", options)), 3,
        3, 255, 255 * 2 * thickness * 0.7, 255 * 2 * thickness * 0.5, 1);
    const gf_image *sky =
        render_scene("clouds", test_format("%s --set cover=0", options));
    ASSERT_PIXEL(sky, 3, 2, 255 * (0.52 - 0.44 * 0.75),
                 255 * (0.2 - 0.04 * 0.75), 255 * (0.5 + 0.06 * 0.75), 1);
}

TEST(the_clouds_highlights_are_not_blown)
{
    const gf_image *image = render_scene("clouds", "--size 96x54 --frames 20");
    int bright = 0, clipped = 0;
    for (int i = 0; i < 96 * 54; i++) {
        const uint8_t *pixel = test_pixel(image, i % 96, i / 96);
        bright += pixel[0] > 240;
        clipped += pixel[0] == 255;
    }
    ck_assert_int_gt(bright, 100);
    ck_assert_int_eq(clipped, 0);
}

TEST(the_cloud_switches_stop_the_scrolling_and_the_perturbation)
{
    const char *render =
        test_format("goldframe render '%s' --device software --size 64x36",
                    test_source_path("scenes/clouds.yaml"));
    test_expect(0,
                "%s --frames 0,40 -o on && %s --set scroll=false --frames 40 "
                "-o still.png && "
                "%s --set perturb=false --frames 0 -o straight.png && "
                "%s --set perturbation=0 --frames 0 -o zero.png",
                render, render, render, render);
    test_expect(1, "goldframe diff on/00000.png on/00040.png");
    test_expect(0, "goldframe diff --metric exact on/00000.png still.png");
    test_expect(1, "goldframe diff on/00000.png straight.png");
    test_expect(0, "goldframe diff --metric exact zero.png straight.png");
}
