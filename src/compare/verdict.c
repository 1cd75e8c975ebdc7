#include "compare/verdict.h"

#include "base/text.h"

#include <math.h>

void gf_verdict_fail(gf_verdict *verdict, const char *rule, const char *format,
                     ...)
{
    snprintf(verdict->rule, sizeof verdict->rule, "%s", rule);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->reason, sizeof verdict->reason, format, arguments);
    va_end(arguments);
}

void gf_verdict_name_channel(gf_verdict *verdict, const char *name)
{
    snprintf(verdict->channel, sizeof verdict->channel, "%s", name);
    for (char *at = verdict->channel; *at; at++) {
        if (*at < ' ' || *at > '~')
            *at = '?';
    }
}

bool gf_verdict_sizes_differ(const gf_verdict *verdict)
{
    return verdict->expected_width != verdict->actual_width ||
           verdict->expected_height != verdict->actual_height;
}

/* The sign of a NaN means nothing. */
static double shown(float value)
{
    return isnan(value) ? NAN : value;
}

static void describe_floats(gf_text *text, const gf_verdict *verdict)
{
    static const char *const names[] = {"red", "green", "blue", "alpha"};
    const gf_float_sample *worst = &verdict->floats.worst;
    const int digits = worst->gap < 1e-4F ? 9 : 6;
    if (worst->gap > 0)
        gf_text_format(text, " (%s is %.*g, not %.*g)",
                       verdict->channel[0] ? "it" : names[worst->channel],
                       digits, shown(worst->actual), digits,
                       shown(worst->expected));
}

static void describe_pixels(gf_text *text, const gf_verdict *verdict)
{
    const gf_region *bounds = &verdict->bounds;
    const size_t count = verdict->differing_pixels - verdict->unpaired_pixels;
    const double area = fmin(verdict->expected_width, verdict->actual_width) *
                        fmin(verdict->expected_height, verdict->actual_height);
    const char *plural = verdict->largest_error == 1 ? "" : "s";
    if (count == 1)
        gf_text_format(text, "1 pixel differs, by %.3g level%s at %d,%d",
                       verdict->largest_error, plural, verdict->worst_x,
                       verdict->worst_y);
    else
        gf_text_format(text,
                       "%zu pixels (%.3g%%) differ within %dx%d at %d,%d, by "
                       "up to %.3g level%s at %d,%d",
                       count, 100 * (double)count / area, bounds->width,
                       bounds->height, bounds->x, bounds->y,
                       verdict->largest_error, plural, verdict->worst_x,
                       verdict->worst_y);
    describe_floats(text, verdict);
}

static void describe_remedies(gf_text *text, const gf_verdict *verdict)
{
    const bool threshold = verdict->passing_threshold >= 0;
    if (threshold)
        gf_text_format(text, "; it would pass with a threshold of %g",
                       verdict->passing_threshold);
    if (verdict->passing_allowed_pixels >= 0)
        gf_text_format(text, "%s with %.0f allowed pixel%s",
                       threshold ? ", or" : "; it would pass",
                       verdict->passing_allowed_pixels,
                       verdict->passing_allowed_pixels == 1 ? "" : "s");
}

static void describe_still(gf_text *text, const gf_verdict *verdict)
{
    if (gf_verdict_sizes_differ(verdict)) {
        gf_text_add(text, verdict->reason);
        if (verdict->bounds.width) {
            gf_text_add(text, "; where they overlap, ");
            describe_pixels(text, verdict);
        }
        return;
    }
    if (verdict->channel[0])
        gf_text_format(text, "the channel '%s': ", verdict->channel);
    if (verdict->differing_pixels == 0) {
        gf_text_add(text,
                    verdict->rule[0] ? verdict->reason : "no pixel differs");
        return;
    }
    const char *metric = gf_metric_names[verdict->metric];
    describe_pixels(text, verdict);
    if (!verdict->match) {
        gf_text_format(text, "; %s fails on %s: %s", metric, verdict->rule,
                       verdict->reason);
        if (verdict->same_driver && verdict->score > 0)
            gf_text_add(text,
                        "; no drift is excused, as both come from the same "
                        "renderer, kind of CPU and goldframe version");
        describe_remedies(text, verdict);
    } else if (gf_metric_counts_pixels(verdict->metric)) {
        gf_text_format(text, "; %s allows that", metric);
    } else {
        gf_text_format(text, "; %s allows that, at a mean of %.6f", metric,
                       verdict->score);
    }
}

static void describe_frames(gf_text *text, const gf_verdict *verdict)
{
    const int count = verdict->actual_frames;
    if (verdict->failed_frames)
        gf_text_format(text, "%d of %d frames fail%s; ", verdict->failed_frames,
                       count, verdict->failed_frames == 1 ? "s" : "");
    else
        gf_text_format(text, "%d frame%s compared; ", count,
                       count == 1 ? "" : "s");
    if (verdict->frame == GF_DEFAULT_IMAGE)
        gf_text_add(text, "in the image for programs that cannot animate, ");
    else if (verdict->differing_pixels)
        gf_text_format(text, "in frame %d, ", verdict->frame);
}

const char *gf_verdict_describe(gf_arena *arena, const gf_verdict *verdict)
{
    gf_text text = {0};
    if (verdict->timing_differs) {
        gf_text_add(&text, verdict->reason);
        if (verdict->failed_frames)
            gf_text_format(&text, "; the pixels differ too, first in frame %d",
                           verdict->frame);
        return gf_text_finish(&text, arena);
    }
    if (verdict->actual_frames)
        describe_frames(&text, verdict);
    if (verdict->transparent &&
        (verdict->differing_pixels || !verdict->actual_frames))
        gf_text_add(&text,
                    "both are wholly transparent, so alpha is left out: ");
    describe_still(&text, verdict);
    return gf_text_finish(&text, arena);
}

static json_t *where_to_json(const gf_verdict *verdict)
{
    const gf_region *bounds = &verdict->bounds;
    if (!bounds->width)
        return json_object();
    return json_pack("{s{sisisisi}s{sisi}}", "bounds", "x", bounds->x, "y",
                     bounds->y, "width", bounds->width, "height",
                     bounds->height, "worst_pixel", "x", verdict->worst_x, "y",
                     verdict->worst_y);
}

static json_t *failure_to_json(const gf_verdict *verdict)
{
    if (verdict->match)
        return json_object();
    const double threshold = verdict->passing_threshold,
                 pixels = verdict->passing_allowed_pixels;
    return json_pack(
        "{sfssssso?so?}", "rms_error", verdict->rms_error, "rule",
        verdict->rule, "reason", verdict->reason, "passing_threshold",
        threshold < 0 ? NULL : json_real(threshold), "passing_allowed_pixels",
        pixels < 0 ? NULL : json_integer((json_int_t)pixels));
}

static json_t *spread_to_json(const gf_verdict *verdict)
{
    if (verdict->metric != GF_METRIC_FLIP || gf_verdict_sizes_differ(verdict))
        return json_object();
    const double *quartiles = verdict->flip_quartiles;
    return json_pack("{sfsfsfsfsf}", "min", verdict->flip_min, "weighted_q1",
                     quartiles[0], "weighted_median", quartiles[1],
                     "weighted_q3", quartiles[2], "max", verdict->flip_max);
}

/* JSON has no number for a NaN or an infinity. */
static json_t *float_to_json(float value)
{
    return isfinite(value) ? json_real(value)
                           : json_string(isnan(value) ? "nan"
                                         : value > 0  ? "inf"
                                                      : "-inf");
}

static json_t *floats_to_json(const gf_verdict *verdict)
{
    const gf_float_sample *worst = &verdict->floats.worst;
    return json_pack(
        "{ss*so*}", "channel", verdict->channel[0] ? verdict->channel : NULL,
        "worst_values",
        worst->gap > 0
            ? json_pack("{soso}", "expected", float_to_json(worst->expected),
                        "actual", float_to_json(worst->actual))
            : NULL);
}

static json_t *frames_to_json(const gf_verdict *verdict)
{
    if (!verdict->actual_frames)
        return json_object();
    return json_pack("{sisisisi}", "expected_frames", verdict->expected_frames,
                     "actual_frames", verdict->actual_frames, "failed_frames",
                     verdict->failed_frames, "frame", verdict->frame);
}

/* Each is present only when it is true. */
static json_t *flags_to_json(const gf_verdict *verdict)
{
    return json_pack(
        "{so*so*so*so*}", "ignore_alpha",
        verdict->alpha_ignored ? json_true() : NULL, "same_driver",
        verdict->same_driver ? json_true() : NULL, "wholly_transparent",
        verdict->transparent ? json_true() : NULL, "profiles_differ",
        verdict->profiles_differ ? json_true() : NULL);
}

json_t *gf_verdict_to_json(const gf_verdict *verdict)
{
    json_t *score = gf_metric_counts_pixels(verdict->metric)
                        ? json_integer((json_int_t)verdict->score)
                        : json_real(verdict->score);
    json_t *object = gf_memory_require(json_pack(
        "{sbsssosIsfs[ii]s[ii]}", "match", verdict->match, "metric",
        gf_metric_names[verdict->metric], "score", score, "differing_pixels",
        (json_int_t)verdict->differing_pixels, "largest_error",
        verdict->largest_error, "expected_size", verdict->expected_width,
        verdict->expected_height, "actual_size", verdict->actual_width,
        verdict->actual_height));
    json_object_update_new(object, where_to_json(verdict));
    json_object_update_new(object, spread_to_json(verdict));
    json_object_update_new(object, floats_to_json(verdict));
    json_object_update_new(object, frames_to_json(verdict));
    json_object_update_new(object, flags_to_json(verdict));
    json_object_update_new(object, failure_to_json(verdict));
    return object;
}
