#include "compare/stills.h"

#include "base/parallel.h"
#include "compare/floats.h"
#include "compare/marks.h"
#include "compare/scan.h"

#include <math.h>

static const gf_metric_ops *const metrics[] = {
    [GF_METRIC_DRIFT] = &gf_drift_metric,
    [GF_METRIC_EXACT] = &gf_exact_metric,
    [GF_METRIC_PIXELMATCH] = &gf_pixelmatch_metric,
    [GF_METRIC_FLIP] = &gf_flip_metric,
    [GF_METRIC_SSIM] = &gf_ssim_metric,
};

bool gf_compare_check(const gf_compare_desc *desc, gf_span origin,
                      gf_diags *diags)
{
    const char *name = gf_metric_names[desc->metric];
    const gf_metric_ops *metric = metrics[desc->metric];
    if (desc->threshold > metric->max_threshold) {
        gf_error(diags, GF_DIAG_BAD_VALUE, origin,
                 "the threshold of %s runs from 0 to %g, so it cannot be %g",
                 name, metric->max_threshold, desc->threshold);
        gf_hint(diags, "the default is %g", metric->default_threshold);
        return false;
    }
    if ((desc->allowed_pixels.count || desc->allowed_pixels.percent > 0) &&
        !gf_metric_counts_pixels(desc->metric)) {
        gf_error(diags, GF_DIAG_BAD_VALUE, origin,
                 "%s scores a mean, so it cannot allow a number of pixels",
                 name);
        gf_hint(diags, "give a threshold instead");
        return false;
    }
    return true;
}

typedef struct {
    gf_picture pictures[2];
    bool flip;
    gf_row_reader readers[2];
    gf_diags diags[2];
} opening;

static void open_side(void *context, size_t side)
{
    opening *both = context;
    const gf_picture *picture = &both->pictures[side];
    if (picture->image)
        gf_row_reader_view(&both->readers[side], picture->image);
    else
        gf_row_reader_open(&both->readers[side], picture->path,
                           &both->diags[side]);
    if (side == GF_ACTUAL && both->flip &&
        !gf_diags_failed(&both->diags[side]) &&
        gf_row_reader_load(&both->readers[side], &both->diags[side]))
        gf_image_flip(&both->readers[side].whole);
}

/* An unusual file is decoded whole as it is opened, so two open at once. */
static bool open_both(opening *both, int threads, gf_diags *diags)
{
    const bool files = !both->pictures[0].image && !both->pictures[1].image;
    gf_parallel_for(2, files ? threads : 1, open_side, both);
    bool opened = true;
    for (int side = 0; side < 2; side++) {
        both->readers[side].threads = threads;
        opened &= !gf_diags_failed(&both->diags[side]);
        gf_diags_add_all(diags, &both->diags[side]);
        gf_diags_clear(&both->diags[side]);
    }
    return opened;
}

/* Most pairs are equal, and mapping floats takes longer than decoding them. */
static bool are_same_floats(gf_row_reader readers[2], gf_diags *diags)
{
    if (readers[0].shape.format != GF_PIXEL_RGBA32F ||
        readers[1].shape.format != GF_PIXEL_RGBA32F)
        return false;
    const bool same = gf_row_reader_equals(&readers[0], &readers[1], diags);
    gf_row_reader_rewind(&readers[0]);
    gf_row_reader_rewind(&readers[1]);
    return same;
}

/* No threshold forgives a NaN, and no mean may hide one. */
static void judge_floats(size_t allowed_pixels, gf_verdict *verdict)
{
    const gf_float_findings *floats = &verdict->floats;
    if (floats->worst.gap > 0) {
        verdict->worst_x = floats->worst.x;
        verdict->worst_y = floats->worst.y;
    }
    const size_t count = floats->non_finite_pixels;
    if (count <= allowed_pixels)
        return;
    gf_verdict_fail(
        verdict, "non-finite",
        "%zu pixel%s a NaN or an infinity that the other picture lacks", count,
        count == 1 ? " has" : "s have");
    verdict->passing_threshold = verdict->passing_allowed_pixels = -1;
}

static bool compare_pixels(gf_pair *pair, gf_row_reader readers[2],
                           gf_floats *floats, gf_verdict *verdict,
                           gf_diags *diags)
{
    const gf_compare_desc *desc = pair->desc;
    const gf_metric_ops *metric = metrics[desc->metric];
    gf_scan scan = {.pair = pair,
                    .readers = readers,
                    .floats = floats,
                    .metric = metric,
                    .threshold = desc->threshold < 0 ? metric->default_threshold
                                                     : desc->threshold};
    if (!gf_scan_run(&scan, diags))
        return false;
    const gf_prepass *prepass = &scan.prepass;
    const size_t compared =
        (size_t)pair->width * (size_t)pair->height - prepass->ignored_pixels;
    if (!compared)
        return gf_verdict_sizes_differ(verdict) ||
               GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "the ignored regions cover all %dx%d pixels, so nothing "
                       "is left to compare",
                       pair->width, pair->height);
    verdict->transparent =
        !scan.visible[GF_EXPECTED] && !scan.visible[GF_ACTUAL];
    verdict->differing_pixels = prepass->differing_pixels;
    verdict->bounds = prepass->bounds;
    verdict->largest_error = prepass->largest_delta / 257.0;
    verdict->rms_error =
        sqrt((double)prepass->squared_errors / (double)compared);
    verdict->worst_x = prepass->worst_x;
    verdict->worst_y = prepass->worst_y;
    const size_t allowed = gf_pixel_limit_count(desc->allowed_pixels, compared);
    metric->finish(&(gf_metric_totals){pair, &scan.stats, scan.threshold,
                                       prepass->ignored_pixels, allowed},
                   verdict);
    judge_floats(allowed, verdict);
    return true;
}

/* Replaces the verdict on the overlap, where `outside` more pixels differ. */
static void fail_on_size(const gf_pair *overlap, gf_verdict *verdict)
{
    const int expected = verdict->expected_width * verdict->expected_height,
              actual = verdict->actual_width * verdict->actual_height;
    const double inside = (double)overlap->width * overlap->height,
                 outside = (double)expected + actual - 2 * inside;
    gf_verdict_fail(verdict, "size", "the size is %dx%d, not %dx%d",
                    verdict->actual_width, verdict->actual_height,
                    verdict->expected_width, verdict->expected_height);
    verdict->unpaired_pixels = (size_t)outside;
    verdict->differing_pixels += verdict->unpaired_pixels;
    verdict->rms_error =
        sqrt((pow(verdict->rms_error, 2) * inside + 255 * 255 * outside) /
             (inside + outside));
    verdict->score = gf_metric_counts_pixels(verdict->metric)
                         ? GF_MAX(expected, actual)
                         : verdict->metric == GF_METRIC_FLIP;
    verdict->passing_threshold = verdict->passing_allowed_pixels = -1;
}

/* Lays the pictures over each other at the top left. Damage outranks a change
 * of size, so both files are read to their ends. */
static bool compare_overlap(gf_pair *pair, gf_row_reader readers[2],
                            gf_verdict *verdict, gf_diags *diags)
{
    gf_row_reader cropped[2];
    for (int side = 0; side < 2; side++) {
        if (!gf_row_reader_load(&readers[side], diags))
            return false;
        gf_image image = readers[side].whole;
        gf_marks_unpaired(pair, &image);
        image.width = pair->width;
        image.height = pair->height;
        gf_row_reader_view(&cropped[side], &image);
    }
    if (!compare_pixels(pair, cropped, NULL, verdict, diags))
        return false;
    fail_on_size(pair, verdict);
    return true;
}

static bool compare_levels(gf_row_reader readers[2], gf_floats *floats,
                           const gf_compare_desc *desc, bool ignore_alpha,
                           const char *diff_path, gf_verdict *verdict,
                           gf_diags *diags)
{
    const gf_image *expected = &readers[GF_EXPECTED].shape,
                   *actual = &readers[GF_ACTUAL].shape;
    gf_pair pair = {.desc = desc,
                    .cpu = gf_cpu_detect() & ~desc->unused_cpu,
                    .width = GF_MIN(expected->width, actual->width),
                    .height = GF_MIN(expected->height, actual->height),
                    .ignore_alpha = ignore_alpha,
                    .opaque =
                        ignore_alpha || (expected->opaque && actual->opaque)};
    if (diff_path &&
        !gf_marks_create(&pair, GF_MAX(expected->width, actual->width),
                         GF_MAX(expected->height, actual->height), diags))
        return false;
    bool done = !gf_verdict_sizes_differ(verdict)
                    ? compare_pixels(&pair, readers, floats, verdict, diags)
                    : compare_overlap(&pair, readers, verdict, diags);
    if (done && diff_path && !verdict->transparent)
        done = gf_png_write(diff_path, &pair.marks,
                            &(gf_png_desc){.threads = desc->threads,
                                           .notes = desc->diff_notes,
                                           .note_count = desc->diff_note_count},
                            GF_WRITE_FAST, diags);
    gf_image_clear(&pair.marks);
    return done;
}

static bool compare_open(gf_row_reader readers[2], const gf_compare_desc *desc,
                         bool ignore_alpha, const char *diff_path,
                         gf_verdict *verdict, gf_diags *diags)
{
    const gf_image *expected = &readers[GF_EXPECTED].shape,
                   *actual = &readers[GF_ACTUAL].shape;
    verdict->expected_width = expected->width;
    verdict->expected_height = expected->height;
    verdict->actual_width = actual->width;
    verdict->actual_height = actual->height;
    if (expected->format != GF_PIXEL_RGBA32F &&
        actual->format != GF_PIXEL_RGBA32F)
        return compare_levels(readers, NULL, desc, ignore_alpha, diff_path,
                              verdict, diags);
    const size_t errors = diags->count;
    if (!diff_path && !desc->ignored_count && are_same_floats(readers, diags)) {
        verdict->score = desc->metric == GF_METRIC_SSIM;
        return true;
    }
    if (diags->count > errors)
        return false;
    gf_row_reader levels[2];
    gf_floats *floats =
        gf_floats_open(readers, levels, gf_verdict_sizes_differ(verdict), desc,
                       verdict, diags);
    const bool done =
        floats && compare_levels(levels, floats, desc, ignore_alpha, diff_path,
                                 verdict, diags);
    gf_floats_close(floats);
    return done;
}

static bool open_and_compare(gf_picture expected, gf_picture actual,
                             const gf_compare_desc *desc, bool ignore_alpha,
                             const char *diff_path, gf_verdict *verdict,
                             gf_diags *diags)
{
    *verdict = (gf_verdict){.metric = desc->metric,
                            .alpha_ignored = ignore_alpha,
                            .passing_threshold = -1,
                            .passing_allowed_pixels = -1};
    opening both = {.pictures = {expected, actual}, .flip = desc->flip};
    const bool done = open_both(&both, desc->threads, diags) &&
                      compare_open(both.readers, desc, ignore_alpha, diff_path,
                                   verdict, diags);
    verdict->match = done && verdict->rule[0] == '\0';
    gf_row_reader_close(&both.readers[GF_EXPECTED]);
    gf_row_reader_close(&both.readers[GF_ACTUAL]);
    return done;
}

bool gf_compare_stills(gf_picture expected, gf_picture actual,
                       const gf_compare_desc *desc, const char *diff_path,
                       gf_verdict *verdict, gf_diags *diags)
{
    if (!gf_compare_check(desc, GF_NOWHERE, diags) ||
        !open_and_compare(expected, actual, desc, desc->ignore_alpha, diff_path,
                          verdict, diags))
        return false;
    if (!verdict->transparent)
        return true;
    /* Such as dumps of a framebuffer whose alpha was never written. */
    const bool done = open_and_compare(expected, actual, desc, true, diff_path,
                                       verdict, diags);
    verdict->transparent = true;
    return done;
}
