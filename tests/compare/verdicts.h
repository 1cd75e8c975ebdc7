/* verdicts.h: compares pictures in memory. */
#ifndef GF_TESTS_VERDICTS_H
#define GF_TESTS_VERDICTS_H

#include "compare/compare.h"
#include "support/bitmap.h"

enum { METRICS = GF_METRIC_SSIM + 1 };

static inline gf_compare_desc usual(gf_metric metric)
{
    return (gf_compare_desc){.metric = metric, .threshold = -1};
}

static inline gf_verdict compare(gf_image expected, gf_image actual,
                                 gf_compare_desc desc)
{
    gf_verdict verdict;
    ck_assert(gf_compare((gf_picture){.image = &expected},
                         (gf_picture){.image = &actual}, &desc, NULL, &verdict,
                         &(gf_diags){0}));
    return verdict;
}

#endif
