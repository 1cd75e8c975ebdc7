/* drift_accumulate.h: the measures behind the default verdict.
 *
 * Another driver rounds differently, and puts a few pixels on the other side of
 * an edge. So its errors are of one level and in both directions, or else they
 * are few, scattered, and take their colour from a neighbour. Each rule below
 * bounds one way of being unlike that, and yields the least threshold that
 * passes it; so the verdict is monotone in the threshold, and knows which one
 * would have passed. `make calibrate` measures a change to any number here. */
#ifndef GF_COMPARE_DRIFT_ACCUMULATE_H
#define GF_COMPARE_DRIFT_ACCUMULATE_H

#include "compare/metric_ops.h"

/* At a threshold of 1, `pixels` may be more than `levels` off. The threshold
 * multiplies both. */
typedef struct {
    double pixels, levels;
} gf_allowance;

enum {
    GF_DRIFT_LEVELS = 256,
    GF_DRIFT_SLIGHT = 2, /* a pixel that is further off is an outlier */
    /* Signed errors stop here, so that a flipped edge pixel is not a tint. */
    GF_DRIFT_SIGNED_LIMIT = 16,
};

#define GF_DRIFT_BIAS_LEVELS 0.35 /* the mean signed error of the picture */
#define GF_DRIFT_TINT_LEVELS 1.25 /* and of a tile */
#define GF_DRIFT_NOISE_SHARE 0.04 /* of lit pixels, more than a level off */
/* The same, of a tile. */
#define GF_DRIFT_GRAIN ((gf_allowance){0.2 * GF_TILE_PIXELS, 1})
/* Outliers that touch two others, in and around a tile. */
#define GF_DRIFT_CLUSTER ((gf_allowance){6, GF_DRIFT_SLIGHT})
/* Pixels over 3 levels off: a share of the picture and a share of its edges,
 * whichever is less, and a few besides. */
#define GF_DRIFT_OUTLIER_SHARE 0.001
#define GF_DRIFT_EDGE_SHARE 0.2
#define GF_DRIFT_OUTLIERS ((gf_allowance){2, 3})
/* How far an outlier may lie outside the range of the other picture's 3x3
 * pixels: some levels, and a share of the contrast around it. */
#define GF_DRIFT_STRAY_LEVELS 1.0F
#define GF_DRIFT_STRAY_CONTRAST 0.45F
/* Arithmetic that differs leaves traces: tiles with slight errors and no
 * outlier near. With this many, detail finer than a pixel may come and go, so
 * contrast is taken over 5x5 pixels and all channels, and counts for more; but
 * not where the 3x3 is flat. */
#define GF_DRIFT_TRACES 2
#define GF_DRIFT_FLAT_LEVELS 1
#define GF_DRIFT_LENIENT_CONTRAST 1.25F
/* And a cluster may be larger, if it brings no colour of its own. */
#define GF_DRIFT_LENIENT_CLUSTER ((gf_allowance){14, GF_DRIFT_SLIGHT})
/* Flipped pixels around one that lies among thin strokes, as in a glyph. Such a
 * pixel has some steps in its row and its column, in both pictures. */
#define GF_DRIFT_DETAIL ((gf_allowance){2, 64})
#define GF_DRIFT_DETAIL_STEPS 3

/* The rules on small errors are measured twice, since allowed pixels may
 * forgive the outliers. */
typedef enum { GF_WITH_OUTLIERS, GF_WITHOUT_OUTLIERS } gf_drift_subset;

/* The sums of the statistics. Their bins count pixels by their error in levels.
 */
enum {
    GF_SUM_SIGNED,                    /* for each subset, then each channel */
    GF_SUM_BLACK = GF_SUM_SIGNED + 8, /* expected samples at 0, by channel */
    GF_SUM_WHITE = GF_SUM_BLACK + 4,  /* and at 255 */
    GF_SUM_EDGES = GF_SUM_WHITE + 4,  /* outliers, were the picture to shift */
    GF_SUM_TRACES,
};

/* Their peaks: the least threshold that passes, where that is above the
 * one in use. */
enum {
    GF_PEAK_TINT,                     /* for each subset */
    GF_PEAK_GRAIN = GF_PEAK_TINT + 2, /* for each subset */
    GF_PEAK_CLUSTER = GF_PEAK_GRAIN + 2,
    GF_PEAK_LENIENT_CLUSTER,
    GF_PEAK_STRAY,
    GF_PEAK_LENIENT_STRAY,
    GF_PEAK_DETAIL,
};

void gf_drift_accumulate(const gf_band *band);

/* The least threshold at which pixels, counted by error, are within it. */
double gf_allowance_min_threshold(gf_allowance allowance,
                                  const uint32_t counts[GF_DRIFT_LEVELS]);

#endif
