/* map.h: from a line of the driver's text to the author's token.
 * Each token is given a line to itself. So a line number, which is all that
 * some drivers report, also gives the column. */
#ifndef GF_GLSL_MAP_H
#define GF_GLSL_MAP_H

#include "glsl/syntax.h"

/* What the author's main() is called when ours runs around it. */
#define GF_AUTHORS_MAIN "gf_own_main"

struct gf_glsl_map {
    struct {
        const gf_glsl_tokens *shader;
        size_t first_line; /* that of token 0 */
    } stages[2];
};

#endif
