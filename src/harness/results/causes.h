/* causes.h: groups the failures of a run by the files that may explain them. */
#ifndef GF_HARNESS_RESULTS_CAUSES_H
#define GF_HARNESS_RESULTS_CAUSES_H

#include "harness/results/results.h"

/* Files that no passing scene read, and the failing scenes that read them all.
 * No other failing scene read any of them. */
typedef struct {
    gf_strings files;
    gf_strings scenes; /* names, in the order of the results */
} gf_cause;

typedef GF_LIST(gf_cause) gf_causes;

/* First come those that explain a scene which no larger one does, and then the
 * rest, each part from the most scenes to the fewest. The files that one scene
 * alone read are listed only if it shares no cause. A scene that only lacks a
 * golden, or was updated, is evidence neither way. */
gf_causes gf_causes_find(gf_arena *arena, const gf_results *results);

#endif
