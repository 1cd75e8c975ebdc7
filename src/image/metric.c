#include "image/metric.h"

#include "base/text.h"
#include "base/units.h"
#include "image/image.h"

#include <math.h>
#include <string.h>

const char *const gf_metric_names[] = {"drift", "exact", "pixelmatch",
                                       "flip",  "ssim",  NULL};

bool gf_metric_counts_pixels(gf_metric metric)
{
    return metric != GF_METRIC_FLIP && metric != GF_METRIC_SSIM;
}

bool gf_pixel_limit_parse(const char *text, const char *what, gf_span span,
                          gf_pixel_limit *limit, gf_diags *diags)
{
    const size_t length = strcspn(text, " %");
    const char *unit = text + length + strspn(text + length, " ");
    const bool is_share = gf_text_equals(unit, "%");
    gf_arena arena = {0};
    double value = 0;
    const bool is_number =
        gf_real_parse(gf_arena_copy(&arena, text, length), &value);
    gf_arena_clear(&arena);
    if (!is_number || value < 0 ||
        (is_share
             ? value > 100
             : *unit || value > GF_IMAGE_MAX_PIXELS || value != floor(value)))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "%s takes a whole number of pixels, or a share from 0%% "
                       "to 100%%, not '%s'",
                       what, text);
    *limit = is_share ? (gf_pixel_limit){.percent = value}
                      : (gf_pixel_limit){.count = (size_t)value};
    return true;
}

size_t gf_pixel_limit_count(gf_pixel_limit limit, size_t compared_pixels)
{
    /* Without the margin, 0.29% of 10000 pixels would be 28. */
    const size_t share =
        (size_t)(limit.percent * (double)compared_pixels / 100 + 1e-6);
    return share > limit.count ? share : limit.count;
}
