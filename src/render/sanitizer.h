/* sanitizer.h: looks for undefined behaviour in a pass, and explains it.
 * Each step is dearer than the last, and is taken only if that found something:
 * static analysis, a look at the picture, a copy that detects, and one that
 * explains. */
#ifndef GF_RENDER_SANITIZER_H
#define GF_RENDER_SANITIZER_H

#include "render/findings.h"
#include "render/instrumented.h"

/* Start with the sets ready for use, and the rest zero. */
typedef struct {
    gf_instrumented detecting, explaining, explaining_nan;
    bool found; /* it looks no further then */
    gf_fault fault;
    gf_site_kind origin; /* of that */
} gf_sanitizer;

/* Draws a pass as gf_executor_draw() does, and checks it. */
bool gf_sanitizer_draw(gf_sanitizer *sanitizer, gf_pass_moment moment,
                       bool again, gf_diags *diags);

#endif
