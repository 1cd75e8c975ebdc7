/* approve.h: turns chosen candidates of a results folder into goldens.
 * The folder decides nothing but names below a folder of goldens. */
#ifndef GF_HARNESS_GOLDENS_APPROVE_H
#define GF_HARNESS_GOLDENS_APPROVE_H

#include "harness/results/results.h"

typedef struct {
    const char *results; /* a folder */
    const char *goldens; /* NULL for the project's own */
    gf_strings patterns; /* of NAME, or NAME/FILE for one picture */
    const char *
        reviewed; /* optional; what gf_review_text() must give for the choice */
    bool all;     /* instead: every scene that can be accepted */
    bool own_goldens, force;
} gf_approval;

/* Checks every choice before it writes any golden, and appends the path of each
 * golden that then holds its candidate to `written`. */
bool gf_approve(gf_arena *arena, const gf_approval *approval,
                gf_strings *written, gf_diags *diags);

#endif
