/* Turns drift's measures into a verdict. */
#include "compare/drift.h"

#include <math.h>
#include <string.h>

double gf_allowance_need(gf_allowance allowance,
                         const uint32_t counts[GF_DRIFT_LEVELS])
{
    double need = INFINITY, further = 0;
    for (int level = GF_DRIFT_LEVELS - 1; level >= 0; level--) {
        const double here =
            GF_MAX(level / allowance.levels, further / allowance.pixels);
        need = GF_MIN(need, here);
        further += counts[level];
    }
    return need;
}

/* The rule that asks for the highest threshold so far. */
typedef struct {
    const gf_evidence *evidence;
    gf_drift_view view;
    double area, need;
    uint32_t counts[GF_DRIFT_LEVELS]; /* of the pixels in view, by error */
    gf_verdict *verdict;
    bool widespread; /* a rule on the whole picture has tripped */
} ruling;

static bool trips(ruling *worst, double need)
{
    if (need <= worst->need)
        return false;
    worst->need = need;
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
static void rule_on_bias(ruling *worst)
{
    static const char *const channels[] = {"red", "green", "blue", "alpha"};
    const gf_pair *pair = worst->evidence->pair;
    const int64_t *sums = worst->evidence->stats->sums;
    const bool capped = count_over(worst->counts, GF_DRIFT_SIGNED_LIMIT) > 0;
    for (int c = 0; c < 4; c++) {
        const double sum =
            (double)sums[GF_SUM_SIGNED + 4 * (int)worst->view + c];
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
                GF_DRIFT_BIAS_LEVELS * worst->evidence->threshold);
    }
}

static void rule_on_count(ruling *worst, const char *rule,
                          gf_allowance allowance)
{
    const double threshold = worst->evidence->threshold,
                 levels = floor(allowance.levels * threshold);
    if (trips(worst, gf_allowance_need(allowance, worst->counts)))
        gf_verdict_fail(
            worst->verdict, rule,
            "%zu pixels are %.0f or more levels off, and %.0f may be",
            count_over(worst->counts, levels), levels + 1,
            floor(allowance.pixels * threshold));
}

static void rule_on_place(ruling *worst, int peak_index, const char *rule,
                          const char *what, const char *fault)
{
    const gf_peak *peak = &worst->evidence->stats->peaks[peak_index];
    if (trips(worst, peak->value) && !worst->widespread)
        gf_verdict_fail(worst->verdict, rule, "the %s at %d,%d %s", what,
                        peak->x, peak->y, fault);
}

/* A black or white background must not thin out the noise on what is drawn. */
static gf_allowance allowed_noise(const ruling *worst)
{
    const int64_t *sums = worst->evidence->stats->sums;
    double lit = worst->area / 8;
    for (int c = 0; c < 3; c++)
        lit = fmax(lit, worst->area - (double)(sums[GF_SUM_BLACK + c] +
                                               sums[GF_SUM_WHITE + c]));
    return (gf_allowance){GF_DRIFT_NOISE_SHARE * lit, 1};
}

static gf_allowance allowed_outliers(const ruling *worst)
{
    const double edges = (double)worst->evidence->stats->sums[GF_SUM_EDGES];
    gf_allowance allowance = GF_DRIFT_OUTLIERS;
    allowance.pixels +=
        fmin(GF_DRIFT_OUTLIER_SHARE * worst->area, GF_DRIFT_EDGE_SHARE * edges);
    return allowance;
}

/* Fails `verdict` by the rule that is furthest from passing, if any is; one on
 * the whole picture says more than one on a place. Returns the least threshold
 * that passes, or the one in use if that does. */
static double apply_rules(const gf_evidence *evidence, gf_drift_view view,
                          gf_verdict *verdict)
{
    const gf_pair *pair = evidence->pair;
    ruling worst = {.evidence = evidence,
                    .view = view,
                    .need = evidence->threshold,
                    .verdict = verdict,
                    .area = (double)pair->width * pair->height -
                            (double)evidence->ignored_pixels};
    memcpy(worst.counts, evidence->stats->bins,
           (view == GF_WITH_OUTLIERS ? GF_DRIFT_LEVELS : GF_DRIFT_SLIGHT + 1) *
               sizeof *worst.counts);
    rule_on_bias(&worst);
    rule_on_count(&worst, "noise", allowed_noise(&worst));
    if (view == GF_WITH_OUTLIERS)
        rule_on_count(&worst, "outliers", allowed_outliers(&worst));
    worst.widespread = worst.need > evidence->threshold;
    rule_on_place(&worst, GF_PEAK_GRAIN + (int)view, "grain", "16x16 tile",
                  "has too many errors for rounding");
    rule_on_place(&worst, GF_PEAK_TINT + (int)view, "tint", "16x16 tile",
                  "has changed colour");
    if (view == GF_WITH_OUTLIERS) {

        const bool traces =
            evidence->stats->sums[GF_SUM_TRACES] >= GF_DRIFT_TRACES;
        rule_on_place(
            &worst, traces ? GF_PEAK_LENIENT_CLUSTER : GF_PEAK_CLUSTER,
            "cluster", "16x16 tile", "has a patch or a line of wrong pixels");

        rule_on_place(&worst, traces ? GF_PEAK_LENIENT_STRAY : GF_PEAK_STRAY,
                      "stray", "pixel",
                      "has a colour that no neighbour explains");
    }
    return worst.need;
}

static void conclude(const gf_evidence *evidence, gf_verdict *verdict)
{
    const size_t outliers = count_over(evidence->stats->bins, GF_DRIFT_SLIGHT);
    const bool forgiven =
        outliers > 0 && outliers <= evidence->pair->desc->allowed_pixels;
    verdict->score = (double)outliers;

    gf_verdict with = *verdict, without = *verdict;
    const double need = apply_rules(evidence, GF_WITH_OUTLIERS, &with);
    const double rest_need =
        apply_rules(evidence, GF_WITHOUT_OUTLIERS, &without);
    const double least = forgiven ? fmin(need, rest_need) : need;
    if (least <= evidence->threshold)
        return;
    *verdict = forgiven ? without : with;
    verdict->passing_threshold = gf_round_up(least);
    if (rest_need <= evidence->threshold)
        verdict->passing_allowed_pixels = (double)outliers;
}

const gf_metric_ops gf_drift_metric = {1, 1e6, gf_drift_accumulate, conclude};
