#include "image/metric.h"

#include <stddef.h>

const char *const gf_metric_names[] = {"drift", "exact", "pixelmatch",
                                       "flip",  "ssim",  NULL};
