/* recording.h: which code ran, and what it did at one pixel. Both leave the
 * pass to be drawn afresh. */
#ifndef GF_RENDER_RECORDING_H
#define GF_RENDER_RECORDING_H

#include "render/findings.h"
#include "render/instrumented.h"

/* Adds one to the count of all that a pass runs. */
bool gf_record_coverage(gf_instrumented *set, gf_pass_moment moment,
                        gf_diags *diags);

/* Lists the points of every pass that has been recorded. */
gf_coverage_points gf_recorded_coverage(gf_instrumented *set);

/* The pixel is within the pass, and is counted from the top left. */
bool gf_record_trace(gf_instrumented *set, gf_pass_moment moment, int x, int y,
                     gf_trace *trace, gf_diags *diags);

#endif
