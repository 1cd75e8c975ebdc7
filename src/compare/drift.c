/* Turns drift's measures into a verdict. */
#include "compare/drift_accumulate.h"

#include <math.h>
#include <string.h>

/* The rule that asks for the highest threshold so far. */
typedef struct {
    const gf_metric_totals *totals;
    gf_drift_subset subset;
    double area, min_threshold;
    uint32_t
        counts[GF_DRIFT_LEVELS]; /* of the pixels in the subset, by error */
    gf_verdict *verdict;
    bool widespread; /* a rule on the whole picture has tripped */
} rule_check;

static bool trips(rule_check *worst, double min_threshold)
{
    if (min_threshold <= worst->min_threshold)
        return false;
    worst->min_threshold = min_threshold;
    return true;
}

static size_t count_over(const uint32_t counts[GF_DRIFT_LEVELS], double levels)
{
    size_t count = 0;
    for (int level = 0; level < GF_DRIFT_LEVELS; level++)
        count += level > levels ? counts[level] : 0;
    return count;
}

/* Samples that cannot move that way are left out, so that a white page is not
 * forgiven for getting brighter; but not so many that a few speak for all. */
static void check_bias(rule_check *worst)
{
    static const char *const channels[] = {"red", "green", "blue", "alpha"};
    const gf_pair *pair = worst->totals->pair;
    const int64_t *sums = worst->totals->stats->sums;
    const bool capped = count_over(worst->counts, GF_DRIFT_SIGNED_LIMIT) > 0;
    for (int c = 0; c < 4; c++) {
        const double sum =
            (double)sums[GF_SUM_SIGNED + 4 * (int)worst->subset + c];
        const double pinned =
            (double)sums[(sum > 0 ? GF_SUM_WHITE : GF_SUM_BLACK) + c];
        const double movable =
            fmin((double)pair->width * pair->height - pinned, worst->area);
        const double bias = fabs(sum) / fmax(movable, worst->area / 64);
        if (trips(worst, bias / GF_DRIFT_BIAS_LEVELS))
            gf_verdict_fail(
                worst->verdict, "bias",
                "%s is %s%.2f levels %s on average, and %.3g is allowed",
                channels[c], capped ? "at least " : "", bias,
                sum > 0 ? "higher" : "lower",
                GF_DRIFT_BIAS_LEVELS * worst->totals->threshold);
    }
}

static void check_count(rule_check *worst, const char *rule,
                        gf_allowance allowance)
{
    const double threshold = worst->totals->threshold,
                 levels = floor(allowance.levels * threshold);
    if (trips(worst, gf_allowance_min_threshold(allowance, worst->counts)))
        gf_verdict_fail(
            worst->verdict, rule,
            "%zu pixels are %.0f or more levels off, and the limit is %.0f",
            count_over(worst->counts, levels), levels + 1,
            floor(allowance.pixels * threshold));
}

static void check_place(rule_check *worst, int peak_index, const char *rule,
                        const char *what, const char *fault)
{
    const gf_peak *peak = &worst->totals->stats->peaks[peak_index];
    if (trips(worst, peak->value) && !worst->widespread)
        gf_verdict_fail(worst->verdict, rule, "the %s at %d,%d %s", what,
                        peak->x, peak->y, fault);
}

/* A black or white background must not thin out the noise on what is drawn. */
static gf_allowance allowed_noise(const rule_check *worst)
{
    const int64_t *sums = worst->totals->stats->sums;
    double lit = worst->area / 8;
    for (int c = 0; c < 3; c++)
        lit = fmax(lit, worst->area - (double)(sums[GF_SUM_BLACK + c] +
                                               sums[GF_SUM_WHITE + c]));
    return (gf_allowance){GF_DRIFT_NOISE_SHARE * lit, 1};
}

static gf_allowance allowed_outliers(const rule_check *worst)
{
    const double edges = (double)worst->totals->stats->sums[GF_SUM_EDGES];
    gf_allowance allowance = GF_DRIFT_OUTLIERS;
    allowance.pixels +=
        fmin(GF_DRIFT_OUTLIER_SHARE * worst->area, GF_DRIFT_EDGE_SHARE * edges);
    return allowance;
}

/* The driver explains no outlier, so only the allowed pixels may be any. One of
 * the other rules, if it has tripped, says more about what changed. */
static void check_same_driver(rule_check *worst)
{
    const double threshold = worst->totals->threshold,
                 levels = floor(GF_DRIFT_SLIGHT * threshold);
    const size_t allowed = worst->totals->allowed_pixels;
    const bool failed = worst->min_threshold > threshold;
    int level = GF_DRIFT_LEVELS - 1;
    for (size_t count = worst->counts[level]; level > 0 && count <= allowed;)
        count += worst->counts[--level];
    if (!trips(worst, (double)level / GF_DRIFT_SLIGHT) || failed)
        return;
    const size_t count = count_over(worst->counts, levels);
    gf_verdict_fail(worst->verdict, "same-driver",
                    "%zu %s %.0f or more levels off, and the limit is %zu",
                    count, count == 1 ? "pixel is" : "pixels are", levels + 1,
                    allowed);
}

/* Fails `verdict` by the rule that is furthest from passing, if any is; one on
 * the whole picture says more than one on a place. Returns the least threshold
 * that passes, or the one in use if that does. */
static double apply_rules(const gf_metric_totals *totals,
                          gf_drift_subset subset, gf_verdict *verdict)
{
    const gf_pair *pair = totals->pair;
    rule_check worst = {.totals = totals,
                        .subset = subset,
                        .min_threshold = totals->threshold,
                        .verdict = verdict,
                        .area = (double)pair->width * pair->height -
                                (double)totals->ignored_pixels};
    memcpy(
        worst.counts, totals->stats->bins,
        (subset == GF_WITH_OUTLIERS ? GF_DRIFT_LEVELS : GF_DRIFT_SLIGHT + 1) *
            sizeof *worst.counts);
    check_bias(&worst);
    check_count(&worst, "noise", allowed_noise(&worst));
    if (subset == GF_WITH_OUTLIERS)
        check_count(&worst, "outliers", allowed_outliers(&worst));
    worst.widespread = worst.min_threshold > totals->threshold;
    check_place(&worst, GF_PEAK_GRAIN + (int)subset, "grain", "16x16 tile",
                "has too many errors for rounding");
    check_place(&worst, GF_PEAK_TINT + (int)subset, "tint", "16x16 tile",
                "has changed colour");
    if (subset == GF_WITH_OUTLIERS) {
        const bool traces =
            totals->stats->sums[GF_SUM_TRACES] >= GF_DRIFT_TRACES;
        check_place(&worst, traces ? GF_PEAK_LENIENT_CLUSTER : GF_PEAK_CLUSTER,
                    "cluster", "16x16 tile",
                    "has a patch or a line of wrong pixels");

        check_place(&worst, traces ? GF_PEAK_LENIENT_STRAY : GF_PEAK_STRAY,
                    "stray", "pixel",
                    "has a colour that no neighbour explains");
        check_place(&worst, GF_PEAK_DETAIL, "detail", "16x16 tile",
                    "has a glyph or other fine detail that changed shape");
        if (pair->desc->same_driver)
            check_same_driver(&worst);
    }
    return worst.min_threshold;
}

static void finish(const gf_metric_totals *totals, gf_verdict *verdict)
{
    const size_t outliers = count_over(totals->stats->bins, GF_DRIFT_SLIGHT);
    const bool forgiven = outliers > 0 && outliers <= totals->allowed_pixels;
    verdict->score = (double)outliers;
    verdict->same_driver = totals->pair->desc->same_driver;

    gf_verdict with = *verdict, without = *verdict;
    const double min_threshold = apply_rules(totals, GF_WITH_OUTLIERS, &with);
    const double min_without_outliers =
        apply_rules(totals, GF_WITHOUT_OUTLIERS, &without);
    const double least =
        forgiven ? fmin(min_threshold, min_without_outliers) : min_threshold;
    if (least <= totals->threshold)
        return;
    *verdict = forgiven ? without : with;
    verdict->passing_threshold = gf_round_up(least);
    if (min_without_outliers <= totals->threshold)
        verdict->passing_allowed_pixels = (double)outliers;
}

const gf_metric_ops gf_drift_metric = {1, 1e6, gf_drift_accumulate, finish};
