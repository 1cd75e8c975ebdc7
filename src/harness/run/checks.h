/* checks.h: each kind of check that a test makes of the frame last drawn.
 * Each adds to the scene's result. It returns false, with an error, only if the
 * test cannot go on; a check that fails is no reason. */
#ifndef GF_HARNESS_RUN_CHECKS_H
#define GF_HARNESS_RUN_CHECKS_H

#include "harness/run/variant_run.h"

/* Refuses tolerances that the metric cannot use, and ignored regions that miss
 * the picture, or leave nothing of a pass. */
bool gf_check_settings(gf_variant_run *run, gf_attachment shown);

/* Compares a pass with its renderer's own golden, or else the common one. */
bool gf_check_golden(gf_variant_run *run, gf_attachment shown);

/* Draws the frame after the last, and compares it with the first. */
bool gf_check_loop(gf_variant_run *run);

bool gf_check_probe(gf_variant_run *run, const gf_probe *probe);

/* Makes the scene's calls, whichever frame was drawn. */
bool gf_check_calls(gf_variant_run *run);

/* Looks for NaN and infinity, and adds a check only if there is one. */
bool gf_check_finite(gf_variant_run *run, bool *found);

#endif
