/* metric.h: the ways to compare pictures, as scenes and options name them. */
#ifndef GF_IMAGE_METRIC_H
#define GF_IMAGE_METRIC_H

#include "base/diag.h"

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

/* How many pixels may differ. Zero is none. */
typedef struct {
    size_t count;
    double percent; /* of the pixels that are compared; the larger one holds */
} gf_pixel_limit;

/* Reads "12" or "0.5%". `what` names the option or key in the error. */
bool gf_pixel_limit_parse(const char *text, const char *what, gf_span span,
                          gf_pixel_limit *limit, gf_diags *diags);

/* A share is rounded down. */
size_t gf_pixel_limit_count(gf_pixel_limit limit, size_t compared_pixels);

#endif
