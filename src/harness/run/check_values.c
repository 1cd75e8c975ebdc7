/* The checks of checks.h that need no golden. */
#include "base/text.h"
#include "harness/run/checks.h"
#include "harness/run/locate.h"

#include <math.h>
#include <string.h>

static void mean_color(const gf_image *image, const double region[4],
                       double mean[4])
{
    const int left = (int)region[0], right = left + (int)region[2];
    const int top = (int)region[1], bottom = top + (int)region[3];
    double sums[4] = {0};
    for (int y = top; y < bottom; y++) {
        const float *row = (const float *)(const void *)gf_image_row(image, y);
        for (int i = 4 * left; i < 4 * right; i++)
            sums[i % 4] += row[i];
    }
    for (int c = 0; c < 4; c++)
        mean[c] = sums[c] / (region[2] * region[3]);
}

static const char *describe_color(gf_arena *arena, const double color[4],
                                  int channels, int digits)
{
    gf_text text = {0};
    for (int c = 0; c < channels; c++)
        gf_text_format(&text, "%s%.*g", c ? ", " : "[", digits, color[c]);
    gf_text_add(&text, "]");
    return gf_text_finish(&text, arena);
}

/* Enough significant digits for the colours to differ in print, up to the nine
 * that tell any two floats apart. */
static int digits_to_show(const double color[4], int channels, double error)
{
    double largest = error;
    for (int c = 0; c < channels; c++)
        largest = fmax(largest, fabs(color[c]));
    return (int)fmin(fmax(ceil(log10(largest / error)) + 1, 4), 9);
}

static const char *describe_place(gf_arena *arena, const double region[4])
{
    if (region[2] == 1 && region[3] == 1)
        return gf_arena_format(arena, "pixel (%g, %g)", region[0], region[1]);
    return gf_arena_format(arena, "the mean of %gx%g pixels at (%g, %g)",
                           region[2], region[3], region[0], region[1]);
}

/* Zero if the probe is written in a file that the scene includes. */
static int line_of(const gf_variant_run *run, const gf_probe *probe)
{
    const gf_diag place = gf_locate(run->test->arena, probe->label.span);
    return place.path && gf_text_equals(place.path, run->test->result->path)
               ? (int)place.line
               : 0;
}

/* Where that cannot be seen, as with a parameter, alpha is checked. */
static bool omits_alpha(const gf_probe *probe)
{
    const gf_node *color = gf_node_get(probe->label.node, "color");
    return color->kind == GF_NODE_TEXT
               ? color->text[0] == '#' &&
                     strlen(color->text) == strlen("#rrggbb")
               : color->kind == GF_NODE_LIST && color->entries.count == 3;
}

static void evaluate_probe(const gf_variant_run *run, const gf_probe *probe,
                           gf_attachment shown, const double expected[4],
                           const double found[4])
{
    int channels = omits_alpha(probe) && expected[3] == 1 ? 3 : 4;
    if (shown.kind == GF_ATTACHMENT_DEPTH)
        channels = 1;
    double error = 0;
    for (int c = 0; c < channels; c++) {
        const double gap = fabs((float)expected[c] - found[c]);
        error = fmax(error, isnan(gap) ? INFINITY : gap);
    }
    gf_check *check = gf_variant_run_add_check(run, GF_CHECK_PROBE, shown);
    if (error <= probe->tolerance)
        return;
    gf_arena *arena = run->test->arena;
    check->outcome = GF_OUTCOME_FAILED;
    check->line = line_of(run, probe);
    const int digits = digits_to_show(expected, channels, error);
    check->message = gf_arena_format(
        arena, "%s is %s, not %s: off by %.3g, with a tolerance of %g",
        describe_place(arena, probe->region),
        describe_color(arena, found, channels, digits),
        describe_color(arena, expected, channels, digits), error,
        probe->tolerance);
}

bool gf_check_probe(gf_variant_run *run, const gf_probe *probe)
{
    gf_attachment shown;
    if (!gf_variant_run_find(run, probe->pass,
                             gf_label_span(&probe->label, "pass"), &shown))
        return false;
    const gf_size size = run->scene->passes.items[shown.pass].size;
    const double *region = probe->region;
    if (region[0] + region[2] > size.width ||
        region[1] + region[3] > size.height)
        return GF_FAIL(run->diags, GF_DIAG_BAD_VALUE, probe->label.span,
                       "the probe reaches outside the picture, which is %dx%d "
                       "in this test",
                       size.width, size.height);

    double expected[4], found[4];
    const double seconds = gf_rate_seconds(run->scene->fps, run->frame);
    gf_image image = {0};
    const bool read =
        gf_numbers_at(probe->color, 4, seconds, expected, run->diags) &&
        gf_variant_run_values(run, shown, &image);
    if (read) {
        mean_color(&image, region, found);
        evaluate_probe(run, probe, shown, expected, found);
    }
    gf_image_clear(&image);
    return read;
}

bool gf_check_finite(gf_variant_run *run, bool *found)
{
    gf_bad_pixel pixel = {0};
    if (!gf_renderer_find_bad_pixel(run->renderer, &pixel, run->diags))
        return false;
    *found = pixel.found;
    if (!pixel.found)
        return true;
    gf_check *check = gf_variant_run_add_check(
        run, GF_CHECK_FINITE, (gf_attachment){.pass = pixel.pass});
    check->outcome = GF_OUTCOME_FAILED;
    check->message = gf_arena_format(
        run->test->arena,
        "%s in pass '%s' at pixel (%d, %d); if that is meant, set "
        "'allow_nan: true' under 'test'",
        pixel.infinite ? "infinity" : "NaN",
        run->scene->passes.items[pixel.pass].label.name, pixel.x, pixel.y);
    return true;
}
