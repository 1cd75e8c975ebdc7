/* ladder.h: the encodings that --max-size may choose from, and the search among
 * them. Quality goes first, down to a fair level; then width and rate; and last
 * the rest of the quality. */
#ifndef GF_OUTPUT_JOBS_LADDER_H
#define GF_OUTPUT_JOBS_LADDER_H

#include "base/units.h"

typedef struct {
    gf_size size;
    int step;    /* one frame in so many is kept */
    gf_rate fps; /* of those */
    int quality;
} gf_encoding;

typedef enum { GF_FITS, GF_TOO_LARGE, GF_FIT_FAILED } gf_fit;

typedef struct {
    gf_encoding best;
    bool has_quality, has_rate;
    /* Each encoding that fits is better than all that have fitted before. */
    gf_fit (*attempt)(void *context, const gf_encoding *encoding);
    void *context;
} gf_ladder_desc;

/* The last attempt that fitted is the answer. If none does, the last was the
 * smallest. */
gf_fit gf_ladder_search(const gf_ladder_desc *desc);

#endif
