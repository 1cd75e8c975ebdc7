#include "image/metric.h"

#include <stddef.h>

const char *const gf_metric_names[] = {"drift", "exact", "pixelmatch",
                                       "flip",  "ssim",  NULL};

bool gf_metric_counts_pixels(gf_metric metric)
{
    return metric != GF_METRIC_FLIP && metric != GF_METRIC_SSIM;
}
