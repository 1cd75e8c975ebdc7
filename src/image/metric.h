/* metric.h: the ways to compare pictures, as scenes and options name them. */
#ifndef GF_IMAGE_METRIC_H
#define GF_IMAGE_METRIC_H

#include <stdbool.h>

typedef enum {
    GF_METRIC_DRIFT,
    GF_METRIC_EXACT,
    GF_METRIC_PIXELMATCH,
    GF_METRIC_FLIP,
    GF_METRIC_SSIM,
} gf_metric;

/* In the order above; ends with NULL. */
extern const char *const gf_metric_names[];

/* Tells whether the score is a count of pixels rather than a mean. */
bool gf_metric_counts_pixels(gf_metric metric);

#endif
