/* verdict.h: the result of a comparison, as data, in words and in JSON. */
#ifndef GF_COMPARE_VERDICT_H
#define GF_COMPARE_VERDICT_H

#include "compare/compare_desc.h"

#include <jansson.h>

/* As a frame number: the image of an APNG that is not part of its animation. */
enum { GF_DEFAULT_IMAGE = -1 };

typedef struct {
    float gap; /* in units of 255 levels, without limit; zero is no sample */
    int x, y, channel;
    float expected, actual;
} gf_float_sample;

/* What levels cannot say about pictures of floats; see floats.h. */
typedef struct {
    gf_float_sample worst;
    size_t non_finite_pixels; /* that differ by a NaN or an infinity */
} gf_float_findings;

/* Plain data, so it can be sent from a worker. */
typedef struct {
    bool match;
    gf_metric metric;
    double score;            /* a count of pixels, or the mean */
    size_t differing_pixels; /* that differ at all */
    size_t unpaired_pixels;  /* of those, the ones that only one picture has */
    gf_region bounds;        /* of the others */
    /* The root mean square of each pixel's largest error, in 8-bit levels. An
     * unpaired pixel counts as 255. */
    double rms_error;
    double largest_error; /* in 8-bit levels */
    int worst_x, worst_y; /* where it is */
    char rule[32];        /* the rule that tripped; empty on a match */
    char reason[160];     /* what that rule found, as a clause */
    /* The nearest settings that pass, each with the other left as it was;
     * negative if there is none. */
    double passing_threshold, passing_allowed_pixels;
    int expected_width, expected_height, actual_width, actual_height;
    /* For flip: the extremes of the error, and its weighted quartiles. */
    double flip_min, flip_max, flip_quartiles[3];
    gf_float_findings floats;
    char
        channel[64]; /* of an EXR, if all is said of that and not the picture */
    bool same_driver;     /* drift excused no outlier */
    bool alpha_ignored;   /* as asked, or because of the next */
    bool transparent;     /* both are, wholly, so alpha was left out */
    bool profiles_differ; /* which does not count */
    /* For animations; the counts are zero for two stills. All that is said of
     * pixels is said of `frame`. */
    int expected_frames, actual_frames, failed_frames, frame;
    bool timing_differs; /* the rule is about frames, delays or loops */
} gf_verdict;

bool gf_verdict_sizes_differ(const gf_verdict *verdict);

/* Sets the rule and the reason. */
void gf_verdict_fail(gf_verdict *verdict, const char *rule, const char *format,
                     ...) GF_PRINTF(3, 4);

/* Sets `channel`, with any byte that is not printable ASCII as '?'. */
void gf_verdict_name_channel(gf_verdict *verdict, const char *name);

/* One line for people: how many pixels, where, by how much, which rule tripped
 * and what would have passed. */
const char *gf_verdict_describe(gf_arena *arena, const gf_verdict *verdict);

/* Returns a new object with `match`, `metric`, `score` and the rest. */
json_t *gf_verdict_to_json(const gf_verdict *verdict);

#endif
