/* scan.h: runs a metric over two pictures, band by band. Both are decoded
 * at once, and other threads measure the bands that are ready. Only a few bands
 * are in memory at a time. */
#ifndef GF_COMPARE_SCAN_H
#define GF_COMPARE_SCAN_H

#include "compare/floats.h"
#include "compare/metric_ops.h"
#include "compare/prepass.h"

typedef struct {
    gf_pair *pair;          /* has rings and `changed` only during the scan */
    gf_row_reader *readers; /* one for each side */
    gf_floats *floats;      /* what fills them, or NULL */
    const gf_metric_ops *metric;
    double threshold;
    gf_prepass prepass; /* results; all start as zero */
    bool visible[2];    /* some alpha of that side is above zero */
    gf_metric_stats stats;
} gf_scan;

bool gf_scan_run(gf_scan *scan, gf_diags *diags);

#endif
