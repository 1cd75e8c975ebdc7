/* tune.h: the generated sound that stands in for a missing one: a bar of drums,
 * bass and melody that repeats every two seconds. */
#ifndef GF_MEDIA_TUNE_H
#define GF_MEDIA_TUNE_H

#include "media/audio.h"

enum { GF_TUNE_SECONDS = 2 };

/* `position` is not negative. Users' goldens depend on the result. */
gf_sample gf_tune_sample(int64_t position, int samples_a_second);

#endif
