/* compare.h: the verdict on a pair of pictures. Colour under zero alpha never
 * counts, and neither does how a file stores its pixels. Any thread may call.
 */
#ifndef GF_COMPARE_COMPARE_H
#define GF_COMPARE_COMPARE_H

#include "base/cpu.h"
#include "image/metric.h"
#include "image/png_write.h"

#include <jansson.h>

/* Pixels, from the top left. */
typedef struct {
    int x, y, width, height;
} gf_region;

typedef struct {
    gf_metric metric;
    /* Negative selects the metric's default. drift: a factor on every limit.
     * exact: the levels by which a channel may differ. pixelmatch: its colour
     * distance, 0 to 1. flip: the highest mean. ssim: the lowest mean. */
    double threshold;
    /* For metrics that count pixels: how many may differ. */
    size_t allowed_pixels;
    const gf_region *ignored;
    size_t ignored_count;
    const gf_png_note *diff_note; /* optional; for the picture of differences */
    int threads;       /* zero is one; the verdict does not depend on it */
    gf_cpu unused_cpu; /* features to do without, for tests */
} gf_compare_desc;

/* Plain data, so it can be sent from a worker. */
typedef struct {
    bool match;
    gf_metric metric;
    double score;            /* a count of pixels, or the mean */
    size_t differing_pixels; /* that differ at all */
    gf_region bounds;        /* of those pixels */
    double largest_error;    /* in 8-bit levels */
    int worst_x, worst_y;    /* where it is */
    char rule[32];           /* the rule that tripped; empty on a match */
    char reason[160];        /* what that rule found, as a clause */
    /* The nearest settings that pass, each with the other left as it was;
     * negative if there is none. */
    double passing_threshold, passing_allowed_pixels;
    int expected_width, expected_height, actual_width, actual_height;
    /* For flip: the extremes of the error, and its weighted quartiles. */
    double flip_min, flip_max, flip_quartiles[3];
} gf_verdict;

/* Tells whether the score is a count of pixels rather than a mean. */
bool gf_metric_counts_pixels(gf_metric metric);

/* Refuses tolerances that the metric cannot use. gf_compare does this too. */
bool gf_compare_check(const gf_compare_desc *desc, gf_span origin,
                      gf_diags *diags);

/* A file to read, or else pixels in RGBA8 or RGBA16. */
typedef struct {
    const char *path;
    const gf_image *image;
} gf_picture;

/* Returns false only if the job could not be done; a change of size is a
 * verdict. If `diff_path` is not NULL, a picture of the differences is written
 * there, whatever the verdict. */
bool gf_compare(gf_picture expected, gf_picture actual,
                const gf_compare_desc *desc, const char *diff_path,
                gf_verdict *verdict, gf_diags *diags);

/* One line for people: how many pixels, where, by how much, which rule tripped
 * and what would have passed. */
const char *gf_verdict_describe(gf_arena *arena, const gf_verdict *verdict);

/* Returns a new object with `match`, `metric`, `score` and the rest. */
json_t *gf_verdict_to_json(const gf_verdict *verdict);

#endif
