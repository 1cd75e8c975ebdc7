/* shard.h: one machine's part of a job. */
#ifndef GF_BASE_SHARD_H
#define GF_BASE_SHARD_H

#include "base/diag.h"

typedef struct {
    int number, count; /* `number` counts from 1 */
} gf_shard;

/* Reads "K/N", or for "auto" the variables of Slurm and of CI systems. */
bool gf_shard_parse(const char *text, gf_shard *shard, gf_diags *diags);

/* Tells whether item `index` of a job is this shard's. */
bool gf_shard_owns(gf_shard shard, size_t index);

#endif
