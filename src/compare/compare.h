/* compare.h: the verdict on a pair of pictures, still or animated. How a file
 * stores its pixels never counts, and colour under zero alpha counts only if
 * both pictures are wholly transparent. Any thread may call. */
#ifndef GF_COMPARE_COMPARE_H
#define GF_COMPARE_COMPARE_H

#include "compare/stills.h"

/* Returns false only if the job could not be done; a change of size is a
 * verdict. If `diff_path` is not NULL, a picture of the differences is written
 * there, whatever the verdict. */
bool gf_compare(gf_picture expected, gf_picture actual,
                const gf_compare_desc *desc, const char *diff_path,
                gf_verdict *verdict, gf_diags *diags);

#endif
