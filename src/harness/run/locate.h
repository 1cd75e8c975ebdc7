/* locate.h: from a span to its file, line and column. */
#ifndef GF_HARNESS_RUN_LOCATE_H
#define GF_HARNESS_RUN_LOCATE_H

#include "base/diag.h"

/* Returns a diagnostic with only its place set. The strings are in `arena`. */
gf_diag gf_locate(gf_arena *arena, gf_span span);

#endif
