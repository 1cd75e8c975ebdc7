/* drift: tells what another driver does to a picture from a real change. */
#include "compare/judge.h"
#include "compare/marks.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = GF_TILE + 2 };
enum { OUTLIERS, BIAS };
enum { STRAY, TILE_BIAS, NOISE };

static void weigh_tile(const gf_band *band, int x, int y)
{
    uint8_t p[2][SIDE][SIDE][4];
    for (gf_side side = GF_EXPECTED; side <= GF_ACTUAL; side++)
        gf_pair_copy(band->pair, side, (gf_region){x - 1, y - 1, SIDE, SIDE},
                     GF_BORDER_MIRROR, &p[side][0][0][0]);
    const gf_region part =
        gf_pair_clip(band->pair, (gf_region){x, y, GF_TILE, GF_TILE});
    gf_tally *tally = band->tally;
    int bias[4] = {0}, noise[4] = {0};
    for (int i = 0; i < part.width * part.height; i++) {
        const int u = i % part.width + 1, v = i / part.width + 1;
        bool outlier = false;
        for (int c = 0; c < 4; c++) {
            const int gap = p[1][v][u][c] - p[0][v][u][c];
            bias[c] += abs(gap) > 2 ? 0 : gap;
            noise[c] += abs(gap) > 1;
            outlier |= abs(gap) > 2;
            for (int side = 0; abs(gap) > 2 && side < 2; side++) {
                int low = 255, high = 0;
                for (int n = 0; n < 9; n++) {
                    low = GF_MIN(low, p[side][v + n / 3 - 1][u + n % 3 - 1][c]);
                    high =
                        GF_MAX(high, p[side][v + n / 3 - 1][u + n % 3 - 1][c]);
                }
                const int other = p[!side][v][u][c];
                gf_peak_raise(&tally->peaks[STRAY],
                              GF_MAX(other - high, low - other) /
                                  (2.5 + (high - low) / 2.0),
                              x + u - 1, y + v - 1);
            }
        }
        tally->sums[OUTLIERS] += outlier;
        if (outlier)
            gf_marks_set(band->pair, x + u - 1, y + v - 1, GF_MARK_WRONG);
    }
    for (int c = 0; c < 4; c++) {
        tally->sums[BIAS + c] += bias[c];
        gf_peak_raise(&tally->peaks[TILE_BIAS],
                      abs(bias[c]) / 1.1 / GF_TILE_PIXELS, x, y);
        gf_peak_raise(&tally->peaks[NOISE], noise[c] / 0.2 / GF_TILE_PIXELS, x,
                      y);
    }
}

static void weigh(const gf_band *band)
{
    gf_band_each_tile(band, weigh_tile);
}

static void conclude(const gf_evidence *evidence, gf_verdict *verdict)
{
    static const char *const rules[] = {"stray", "tint", "noise", "outliers",
                                        "bias"};
    const gf_tally *tally = evidence->tally;
    const double area = (double)evidence->pair->width * evidence->pair->height -
                        (double)evidence->ignored_pixels;
    verdict->score = (double)tally->sums[OUTLIERS];
    double needs[] = {tally->peaks[STRAY].value, tally->peaks[TILE_BIAS].value,
                      tally->peaks[NOISE].value,
                      verdict->score / (2 + 0.002 * area), 0};
    for (int c = 0; c < 4; c++)
        needs[4] =
            fmax(needs[4], fabs((double)tally->sums[BIAS + c]) / area / 0.25);
    const bool forgiven =
        verdict->score > 0 &&
        verdict->score <= (double)evidence->pair->desc->allowed_pixels;
    int worst = 4;
    for (int i = 0; !forgiven && i < 4; i++)
        worst = needs[i] > needs[worst] ? i : worst;
    if (needs[worst] <= evidence->threshold)
        return;
    gf_verdict_fail(verdict, rules[worst], "it is %.3g times the usual limit",
                    needs[worst]);
    verdict->passing_threshold = gf_round_up(needs[worst]);
    if (verdict->score > 0 && needs[4] <= evidence->threshold)
        verdict->passing_allowed_pixels = verdict->score;
}

const gf_judge gf_drift_judge = {1, 1000, weigh, conclude};
