/* stills.h: compares one image with another, under any metric. */
#ifndef GF_COMPARE_STILLS_H
#define GF_COMPARE_STILLS_H

#include "compare/verdict.h"

/* Refuses tolerances that the metric cannot use. gf_compare does this too. */
bool gf_compare_check(const gf_compare_desc *desc, gf_span origin,
                      gf_diags *diags);

/* As gf_compare, but it reads nothing of a file besides its default image. */
bool gf_compare_stills(gf_picture expected, gf_picture actual,
                       const gf_compare_desc *desc, const char *diff_path,
                       gf_verdict *verdict, gf_diags *diags);

#endif
