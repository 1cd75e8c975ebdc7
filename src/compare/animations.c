#include "compare/animations.h"

#include "compare/stills.h"
#include "image/animation.h"

#include <math.h>

/* A still is one frame, with no `animation`. */
typedef struct {
    gf_picture picture;
    gf_blob bytes;
    gf_animation *animation;
    int frame_count;
} side;

static bool open_side(side *self, bool animated, gf_diags *diags)
{
    self->frame_count = 1;
    if (!animated)
        return true;
    const char *path = self->picture.path;
    if (gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &self->bytes, diags))
        self->animation =
            gf_animation_open(&(gf_encoded){.bytes = self->bytes.bytes,
                                            .size = self->bytes.size,
                                            .name = path,
                                            .diags = diags});
    if (self->animation)
        self->frame_count = (int)gf_animation_frame_count(self->animation);
    return self->animation != NULL;
}

static bool compare_frame(const side sides[2], int frame,
                          const gf_compare_desc *desc, const char *diff_path,
                          gf_verdict *verdict, gf_diags *diags)
{
    gf_picture pictures[2] = {sides[0].picture, sides[1].picture};
    for (int i = 0; i < 2 && frame != GF_DEFAULT_IMAGE; i++) {
        if (!sides[i].animation)
            continue;
        pictures[i].image =
            gf_animation_frame(sides[i].animation, (size_t)frame, diags);
        if (!pictures[i].image)
            return false;
    }
    const bool done = gf_compare_stills(pictures[0], pictures[1], desc,
                                        diff_path, verdict, diags);
    verdict->frame = frame;
    return done;
}

/* A negative setting means that none passes. */
static double looser(double a, double b, bool higher)
{
    return a < 0 || b < 0 ? -1 : higher ? fmax(a, b) : fmin(a, b);
}

static void add_frame(gf_verdict *whole, const gf_verdict *frame)
{
    const int failed = whole->failed_frames + !frame->match;
    if (whole->match) {
        if (!frame->match || frame->differing_pixels > whole->differing_pixels)
            *whole = *frame;
    } else if (!frame->match) {
        whole->passing_threshold =
            looser(whole->passing_threshold, frame->passing_threshold,
                   whole->metric != GF_METRIC_SSIM);
        whole->passing_allowed_pixels = looser(
            whole->passing_allowed_pixels, frame->passing_allowed_pixels, true);
    }
    whole->failed_frames = failed;
}

/* Damage outranks a difference, so the longer one is decoded to its end. */
static bool decode_rest(const side *self, int first, gf_diags *diags)
{
    for (int frame = first; frame < self->frame_count; frame++) {
        if (!gf_animation_frame(self->animation, (size_t)frame, diags))
            return false;
    }
    return true;
}

static bool hides_default_image(const side *self)
{
    return self->animation &&
           !gf_animation_starts_with_default(self->animation);
}

static bool compare_frames(const side sides[2], const gf_compare_desc *desc,
                           gf_verdict *verdict, gf_diags *diags)
{
    const int shared = sides[0].frame_count < sides[1].frame_count
                           ? sides[0].frame_count
                           : sides[1].frame_count;
    gf_verdict each;
    for (int frame = 0; frame < shared; frame++) {
        if (!compare_frame(sides, frame, desc, NULL, &each, diags))
            return false;
        if (frame == 0)
            *verdict = each;
        add_frame(verdict, &each);
    }
    /* It is what programs show that cannot animate. */
    if (hides_default_image(&sides[0]) || hides_default_image(&sides[1])) {
        if (!compare_frame(sides, GF_DEFAULT_IMAGE, desc, NULL, &each, diags))
            return false;
        add_frame(verdict, &each);
        verdict->failed_frames -= !each.match;
    }
    return decode_rest(&sides[0], shared, diags) &&
           decode_rest(&sides[1], shared, diags);
}

/* Sets the rule and the reason of `verdict` if the two play differently. */
static void compare_timing(const side sides[2], gf_verdict *verdict)
{
    const gf_animation *expected = sides[0].animation,
                       *actual = sides[1].animation;
    if (sides[0].frame_count != sides[1].frame_count) {
        gf_verdict_fail(verdict, "frames", "the number of frames is %d, not %d",
                        sides[1].frame_count, sides[0].frame_count);
        return;
    }
    if (!expected || !actual)
        return;
    for (size_t i = 0; i < gf_animation_frame_count(actual); i++) {
        const gf_delay a = gf_animation_delay(expected, i),
                       b = gf_animation_delay(actual, i);
        if (a.numerator != b.numerator || a.denominator != b.denominator) {
            gf_verdict_fail(verdict, "delay",
                            "the delay of frame %zu is %d/%d s, not %d/%d s", i,
                            b.numerator, b.denominator, a.numerator,
                            a.denominator);
            return;
        }
    }
    if (gf_animation_play_count(expected) != gf_animation_play_count(actual))
        gf_verdict_fail(verdict, "loops",
                        "the loop count is %u, not %u, where 0 is endless",
                        gf_animation_play_count(actual),
                        gf_animation_play_count(expected));
}

static bool compare_sides(const side sides[2], const gf_compare_desc *desc,
                          const char *diff_path, gf_verdict *verdict,
                          gf_diags *diags)
{
    gf_verdict timing = {0}, repeated;
    if (!compare_frames(sides, desc, verdict, diags))
        return false;
    verdict->expected_frames = sides[0].frame_count;
    verdict->actual_frames = sides[1].frame_count;
    compare_timing(sides, &timing);
    if (timing.rule[0]) {
        gf_verdict_fail(verdict, timing.rule, "%s", timing.reason);
        verdict->match = false;
        verdict->timing_differs = true;
        verdict->passing_threshold = verdict->passing_allowed_pixels = -1;
    }
    return !diff_path || compare_frame(sides, verdict->frame, desc, diff_path,
                                       &repeated, diags);
}

bool gf_compare_animations(const gf_picture pictures[2], const bool animated[2],
                           const gf_compare_desc *desc, const char *diff_path,
                           gf_verdict *verdict, gf_diags *diags)
{
    side sides[2] = {{.picture = pictures[0]}, {.picture = pictures[1]}};
    const bool done = open_side(&sides[0], animated[0], diags) &&
                      open_side(&sides[1], animated[1], diags) &&
                      compare_sides(sides, desc, diff_path, verdict, diags);
    for (int i = 0; i < 2; i++) {
        gf_animation_close(sides[i].animation);
        gf_blob_clear(&sides[i].bytes);
    }
    return done;
}
