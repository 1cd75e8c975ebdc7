/* parallel.h: a loop whose steps run on several threads. */
#ifndef GF_BASE_PARALLEL_H
#define GF_BASE_PARALLEL_H

#include <stddef.h>

typedef void gf_parallel_step(void *context, size_t index);

/* Calls `step` once for each index below `count`, starting them in order, on
 * at most `threads` threads of which the caller's is one. All have ended when
 * it returns. If no thread can be started, the caller's does all the work, so
 * a step must not wait for a later one. */
void gf_parallel_for(size_t count, int threads, gf_parallel_step *step,
                     void *context);

#endif
