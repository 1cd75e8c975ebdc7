/* compare.h: the verdict on a pair of pictures. Colour under zero alpha never
 * counts, and neither does how a file stores its pixels. Any thread may call.
 */
#ifndef GF_COMPARE_COMPARE_H
#define GF_COMPARE_COMPARE_H

#include "compare/verdict.h"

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

#endif
