/* check_defined.h: the check for undefined behaviour. */
#ifndef GF_HARNESS_RUN_CHECK_DEFINED_H
#define GF_HARNESS_RUN_CHECK_DEFINED_H

#include "harness/run/variant_run.h"

/* Adds a failed check and returns true if any frame drawn so far had a fault.
 */
bool gf_check_defined(gf_variant_run *run);

/* Makes a check fail for a fault. `where` ends its message, as "in ...". */
void gf_check_set_fault(gf_arena *arena, gf_check *check, const gf_fault *fault,
                        const char *where);

#endif
