/* unused.h: goldens that no test uses. */
#ifndef GF_HARNESS_GOLDENS_UNUSED_H
#define GF_HARNESS_GOLDENS_UNUSED_H

#include "harness/run/suite.h"

/* Lists among the results of a run the goldens that are sure to be unused:
 * those that a scene tested without error did not ask for, and, below the
 * folders that were tested, those whose scene or shader is gone. Each must
 * prove by its notes that this project wrote it, and be no input of a scene.
 * With `prune` among the options they are removed, if every scene passed. */
void gf_unused_find(gf_suite *suite);

/* Tells whether the options leave each scene's list of goldens as it is. */
bool gf_unused_is_knowable(const gf_test_options *options);

#endif
