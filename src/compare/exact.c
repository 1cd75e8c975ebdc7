/* exact: counts the pixels with a channel more than the threshold off. */
#include "compare/marks.h"
#include "compare/metric_ops.h"

enum { MAX_LEVELS = 255 };

static void accumulate_tile(const gf_band *band, int x, int y)
{
    uint16_t deltas[GF_TILE_PIXELS];
    gf_pair_deltas(band->pair, x, y, deltas);
    const int allowed = (int)(257 * band->threshold);
    for (int i = 0; i < GF_TILE_PIXELS; i++) {
        if (deltas[i] > allowed) {
            gf_count_pixel(band->stats, deltas[i] * (1.0 / 65535));
            gf_marks_set(band->pair, x + i % GF_TILE, y + i / GF_TILE,
                         GF_MARK_WRONG);
        }
    }
}

static void accumulate(const gf_band *band)
{
    gf_band_each_tile(band, accumulate_tile);
}

static void finish(const gf_metric_totals *totals, gf_verdict *verdict)
{
    gf_count_finish(totals, MAX_LEVELS, verdict);
}

const gf_metric_ops gf_exact_metric = {0, MAX_LEVELS, accumulate, finish};
