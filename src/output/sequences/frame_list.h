/* frame_list.h: which frames a job is about. */
#ifndef GF_OUTPUT_SEQUENCES_FRAME_LIST_H
#define GF_OUTPUT_SEQUENCES_FRAME_LIST_H

#include "base/shard.h"

/* Frame numbers, in an arena; zero is empty. */
typedef GF_LIST(int) gf_frame_list;

/* Appends the frames of "7", "0,30,59", "0:60" (end excluded), "0:60:2" or any
 * mixture, in the order written. */
bool gf_frame_list_parse(gf_arena *arena, const char *text, gf_frame_list *list,
                         gf_diags *diags);

/* Returns `count` frames that are spread evenly from 0 to below `end`. */
gf_frame_list gf_frame_list_spread(gf_arena *arena, int count, int end);

/* Sorts the list and drops repeats. */
void gf_frame_list_sort(gf_frame_list *list);

/* The list must be sorted. */
bool gf_frame_list_has(const gf_frame_list *list, int frame);

/* Returns a shard's part. The round robin starts at `offset`, so that many
 * short lists do not all fall to the first shard. */
gf_frame_list gf_frame_list_shard(gf_arena *arena, const gf_frame_list *list,
                                  gf_shard shard, size_t offset);

/* Describes a sorted list for a message, as in "3, 7 to 9, ...". */
const char *gf_frame_list_describe(gf_arena *arena, const gf_frame_list *list);

#endif
