/* changes.h: the pictures of a run, from the largest change to the least. */
#ifndef GF_HARNESS_REPORTS_CHANGES_H
#define GF_HARNESS_REPORTS_CHANGES_H

#include "harness/results/results.h"

typedef struct {
    const gf_scene_result *scene;
    const gf_check *check;
    /* Both are zero for a picture that was compared with nothing. */
    double rms_error; /* in 8-bit levels */
    double share;     /* of the pixels that differ, from 0 to 1 */
} gf_change;

typedef GF_LIST(gf_change) gf_changes;

/* Lists each check of which a picture was kept. */
gf_changes gf_changes_rank(gf_arena *arena, const gf_results *results);

/* As in "RMS 12.3 levels, 45% of pixels"; NULL if nothing was compared. */
const char *gf_change_describe(gf_arena *arena, const gf_change *change);

#endif
