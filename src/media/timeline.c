#include "media/timeline.h"

#include <math.h>
#include <stdlib.h>

enum { FASTEST_CHOSEN_FPS = 60, FALLBACK_FPS = 25, LEAST_STEADY_FRAMES = 10 };

static int compare_stamps(const void *a, const void *b)
{
    const int64_t x = ((const gf_video_frame *)a)->stamp;
    const int64_t y = ((const gf_video_frame *)b)->stamp;
    return (x > y) - (x < y);
}

/* Fails unless each frame has a time of its own. Decoding times go back where
 * recordings were joined end to end. */
static bool take_stamps(const gf_timeline_desc *desc, gf_video_frame *frames)
{
    int64_t latest_dts = GF_NO_STAMP;
    for (size_t i = 0; i < desc->count; i++) {
        const gf_packet_entry *packet = &desc->packets[i];
        frames[i].key = packet->key;
        frames[i].stamp = packet->pts == GF_NO_STAMP && !desc->reordered
                              ? packet->dts
                              : packet->pts;
        if (frames[i].stamp == GF_NO_STAMP ||
            (packet->dts != GF_NO_STAMP && packet->dts < latest_dts &&
             frames[i].stamp < frames[i - 1].stamp && packet->key))
            return false;
        latest_dts = packet->dts != GF_NO_STAMP ? packet->dts : latest_dts;
    }
    qsort(frames, desc->count, sizeof *frames, compare_stamps);
    for (size_t i = 1; i < desc->count; i++) {
        if (frames[i].stamp == frames[i - 1].stamp)
            return false;
    }
    return true;
}

/* Frames then follow each other as their packets do. */
static void count_frames(const gf_timeline_desc *desc, double tick,
                         double period, gf_video_frame *frames)
{
    frames[0] = (gf_video_frame){0};
    for (size_t i = 1; i < desc->count; i++) {
        const gf_packet_entry *last = &desc->packets[i - 1], *next = last + 1;
        const bool timed = last->dts != GF_NO_STAMP && next->dts > last->dts;
        const int64_t ticks = timed ? next->dts - last->dts : last->duration;
        frames[i] = (gf_video_frame){
            (int64_t)i, .seconds = frames[i - 1].seconds +
                                   (ticks > 0 ? (double)ticks * tick : period)};
    }
}

/* Files round their times, Matroska to a millisecond, which would show a frame
 * late. Tells whether all are rounded multiples of `period`, and restores them
 * if so. */
static bool snap(gf_video_frame *frames, size_t count, double tick,
                 double period)
{
    const double slack = fmin(fmax(tick, 1e-3), period / 3) + 1e-9;
    for (size_t i = 0; i < count; i++) {
        if (fabs(remainder(frames[i].seconds, period)) > slack ||
            (i && frames[i].seconds - frames[i - 1].seconds < period / 2))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        frames[i].seconds = round(frames[i].seconds / period) * period;
    return true;
}

/* With no grid to restore, a frame starts as early as its time may have been.
 */
static void allow_for_rounding(gf_video_frame *frames, size_t count,
                               double tick)
{
    bool milliseconds = true;
    for (size_t i = 0; i < count; i++)
        milliseconds &= fabs(remainder(frames[i].seconds, 1e-3)) < 1e-9;
    for (size_t i = 1; i < count; i++)
        frames[i].seconds -= milliseconds ? 5e-4 : fmin(tick / 2, 5e-4);
}

static int compare_reals(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* The gap between frames than which one in `parts` is shorter. */
static double gap_at(const gf_video_frame *frames, size_t count, size_t parts)
{
    double *gaps = gf_memory_require(calloc(count, sizeof *gaps));
    for (size_t i = 1; i < count; i++)
        gaps[i - 1] = frames[i].seconds - frames[i - 1].seconds;
    qsort(gaps, count - 1, sizeof *gaps, compare_reals);
    const double gap = fmax(gaps[(count - 1) / parts], 1e-3);
    free(gaps);
    return gap;
}

gf_rate gf_timeline_choose_rate(const gf_video_frame *frames, size_t count)
{
    const double fps = round(1 / gap_at(frames, count, 10));
    return (gf_rate){(int)fmin(fmax(fps, 1), FASTEST_CHOSEN_FPS), 1};
}

/* How many periods lie between any two frames; 0 if that varies. */
static double steady_step(const gf_video_frame *frames, size_t count,
                          double period)
{
    const double step = count > 1 ? round(frames[1].seconds / period) : 1;
    for (size_t i = 2; i < count; i++) {
        if (round(frames[i].seconds / period) != step * (double)i)
            return 0;
    }
    return step;
}

/* The usual rate that the typical gaps keep on average; zero if there is none,
 * or if a tenth of the gaps are not typical. */
static gf_rate nearest_usual_rate(const gf_video_frame *frames, size_t count,
                                  double typical)
{
    double sum = 0, summed = 0;
    for (size_t i = 1; i < count; i++) {
        const double gap = frames[i].seconds - frames[i - 1].seconds;
        if (round(gap / typical) == 1) {
            sum += gap;
            summed++;
        }
    }
    static const gf_rate usual[] = {
        {10, 1}, {12, 1},       {15, 1},  {20, 1}, {24000, 1001}, {24, 1},
        {25, 1}, {30000, 1001}, {30, 1},  {48, 1}, {50, 1},       {60000, 1001},
        {60, 1}, {90, 1},       {100, 1}, {120, 1}};
    gf_rate nearest = {0};
    double least_error = 0.02;
    for (size_t i = 0; i < GF_COUNT(usual); i++) {
        const double error = fabs(gf_rate_seconds(usual[i], summed) / sum - 1);
        if (summed >= 0.9 * (double)(count - 1) && error < least_error) {
            nearest = usual[i];
            least_error = error;
        }
    }
    return nearest;
}

/* Phones and recorders aim for a steady rate, but their times jitter and drift.
 * Taken as they are, many frames would be shown twice and others never. Gives
 * each frame of such a video a place at that rate, which it returns; or else
 * returns zero and changes nothing. */
static gf_rate remove_jitter(gf_video_frame *frames, size_t count)
{
    /* In periods. Drift is limited to more than a half, so that jitter cannot
     * undo a correction. */
    const double most_jitter = 0.19, most_drift = 0.75;
    const gf_rate rate =
        count < LEAST_STEADY_FRAMES
            ? (gf_rate){0}
            : nearest_usual_rate(frames, count, gap_at(frames, count, 2));
    if (!rate.numerator)
        return rate;
    const double period = gf_rate_seconds(rate, 1);
    for (size_t i = 1; i < count; i++) {
        const double gap = (frames[i].seconds - frames[i - 1].seconds) / period;
        if (fabs(gap - fmax(round(gap), 1)) > most_jitter)
            return (gf_rate){0};
    }
    double place = 0, before = 0;
    for (size_t i = 1; i < count; i++) {
        const double now = frames[i].seconds / period;
        place += round(now - before);
        place = fabs(now - place) > most_drift ? round(now) : place;
        before = now;
        frames[i].seconds = place * period;
    }
    return rate;
}

static gf_rate slower(gf_rate rate, int times)
{
    int common = rate.numerator;
    for (int rest = rate.denominator * times; rest;) {
        const int next = common % rest;
        common = rest;
        rest = next;
    }
    return (gf_rate){rate.numerator / common,
                     rate.denominator * times / common};
}

static double last_frame_seconds(const gf_timeline_desc *desc,
                                 const gf_video_stream *video, double period)
{
    const gf_video_frame *last = &video->frames[desc->count - 1];
    size_t i = desc->count - 1;
    while (i && !video->counted && desc->packets[i].pts != last->stamp &&
           desc->packets[i].pts != GF_NO_STAMP)
        i--;
    const int64_t ticks = desc->packets[i].duration;
    return fmax(ticks > 0 ? (double)ticks * video->tick_seconds : period,
                desc->stated_seconds - last->seconds);
}

void gf_timeline_build(const gf_timeline_desc *desc, gf_arena *arena,
                       gf_video_stream *video)
{
    const size_t count = desc->count;
    gf_video_frame *frames = GF_NEW_ARRAY(arena, gf_video_frame, count);
    video->frames = frames;
    video->frame_count = count;
    video->rate = desc->nominal_rate.numerator ? desc->nominal_rate
                                               : (gf_rate){FALLBACK_FPS, 1};
    const double tick = video->tick_seconds;
    double period = gf_rate_seconds(video->rate, 1);

    video->counted = !take_stamps(desc, frames);
    if (video->counted)
        count_frames(desc, tick, period, frames);
    for (size_t i = 0; !video->counted && i < count; i++)
        frames[i].seconds = (double)(frames[i].stamp - frames[0].stamp) * tick;

    const double hold = last_frame_seconds(desc, video, period);
    bool regular = snap(frames, count, tick, period);
    const gf_rate aim = regular && steady_step(frames, count, period) > 0
                            ? (gf_rate){0}
                            : remove_jitter(frames, count);
    if (aim.numerator) {
        video->rate = aim;
        period = gf_rate_seconds(aim, 1);
        regular = true;
    }
    const double last = frames[count - 1].seconds;
    video->seconds =
        last + (regular ? fmax(round(hold / period), 1) * period : hold);
    /* The nominal rate may be that of fields, or just of the file's clock. */
    const double step = regular ? steady_step(frames, count, period) : 0;
    if (step > 0 && step * video->rate.denominator < GF_MAX_WHOLE)
        video->rate = slower(video->rate, (int)step);
    else if (count > 1 && (!regular || period * FASTEST_CHOSEN_FPS < 1))
        video->rate = gf_timeline_choose_rate(frames, count);
    if (!regular || period < 1.5e-3)
        allow_for_rounding(frames, count, tick);
}

size_t gf_video_frame_at(const gf_video_stream *video, double seconds)
{
    /* Both times are rounded, yet must meet exactly. */
    seconds = fmod(fmax(seconds, 0) + 1e-8, video->seconds);
    size_t low = 0, high = video->frame_count - 1;
    while (low < high) {
        const size_t middle = high - (high - low) / 2;
        if (video->frames[middle].seconds <= seconds)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
