/* merge.h: joins the results of shards into those of one run. */
#ifndef GF_HARNESS_RESULTS_MERGE_H
#define GF_HARNESS_RESULTS_MERGE_H

#include "harness/results/results.h"

/* Fills empty results from the folders of the shards, and copies their pictures
 * into the folder `into`, which must have been claimed. A shard that is
 * missing, repeated, unreadable or of another suite is an error among the
 * results, which still hold the others. */
void gf_merge(const gf_strings *folders, const char *into, gf_results *merged);

#endif
