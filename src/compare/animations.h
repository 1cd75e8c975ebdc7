/* animations.h: compares every frame and delay of two APNG files. */
#ifndef GF_COMPARE_ANIMATIONS_H
#define GF_COMPARE_ANIMATIONS_H

#include "compare/verdict.h"

/* As gf_compare, when at least one of the pictures is `animated`. The verdict's
 * pixels, and the picture of differences, are those of the first frame that
 * fails, or else of the frame in which most pixels differ. */
bool gf_compare_animations(const gf_picture pictures[2], const bool animated[2],
                           const gf_compare_desc *desc, const char *diff_path,
                           gf_verdict *verdict, gf_diags *diags);

#endif
