#include "compare/scan.h"

#include "base/parallel.h"
#include "compare/marks.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MAX_THREADS = 16,
    PIXELS_PER_THREAD = 1 << 15, /* fewer do not pay for starting one */
    SPARE_BANDS = 3,             /* in a ring, besides one for each thread */
};

/* A band goes through these. Each but the last takes one band at a time. */
typedef enum { LOAD_EXPECTED, LOAD_ACTUAL, PREPASS, ACCUMULATE, STAGES } stage;

typedef struct {
    gf_scan *scan;
    int band_count, ring_bands;
    gf_diags diags[2];
    pthread_mutex_t lock; /* for all that follows, and the scan's stats */
    pthread_cond_t progress;
    int started[STAGES], finished[STAGES]; /* bands, from the top with no gap */
    bool *accumulated;
    bool failed;
} schedule;

static bool can_start(const schedule *plan, stage step)
{
    const int band = plan->started[step], *finished = plan->finished;
    if (band == plan->band_count)
        return false;
    if (step == ACCUMULATE) /* it looks into the band below */
        return finished[PREPASS] >= GF_MIN(band + 2, plan->band_count);
    if (band > finished[step])
        return false;
    if (step == PREPASS)
        return band < finished[LOAD_EXPECTED] && band < finished[LOAD_ACTUAL];
    /* The band below the one that it overwrites must have been accumulated. */
    return band < plan->ring_bands ||
           band - plan->ring_bands + 1 < finished[ACCUMULATE];
}

/* Decoding cannot be shared out, so it comes first, and the side that lags
 * before the other. Returns STAGES if nothing can start. */
static stage choose(const schedule *plan)
{
    if (plan->started[LOAD_ACTUAL] < plan->started[LOAD_EXPECTED] &&
        can_start(plan, LOAD_ACTUAL))
        return LOAD_ACTUAL;
    stage step = LOAD_EXPECTED;
    while (step < STAGES && !can_start(plan, step))
        step++;
    return step;
}

static bool load(schedule *plan, gf_side side, int top)
{
    gf_scan *scan = plan->scan;
    return gf_prepass_load(scan->pair, side, top, &scan->readers[side],
                           &scan->visible[side], &plan->diags[side]);
}

static bool perform(schedule *plan, stage step, int top, gf_metric_stats *stats)
{
    gf_scan *scan = plan->scan;
    if (step == PREPASS) {
        gf_prepass_band(scan->pair, top, &scan->prepass);
    } else if (step == ACCUMULATE) {
        gf_marks_begin(scan->pair, top);
        scan->metric->accumulate(
            &(gf_band){scan->pair, top, scan->threshold, stats});
    } else if (!scan->floats) {
        return load(plan, step == LOAD_EXPECTED ? GF_EXPECTED : GF_ACTUAL, top);
    } else if (step == LOAD_EXPECTED) { /* floats are mapped in pairs */
        return gf_floats_advance(scan->floats, top, plan->diags) &&
               load(plan, GF_EXPECTED, top) && load(plan, GF_ACTUAL, top);
    }
    return true;
}

static void mark_finished(schedule *plan, stage step, int band)
{
    if (step == ACCUMULATE)
        plan->accumulated[band] = true;
    else
        plan->finished[step]++;
    while (plan->accumulated[plan->finished[ACCUMULATE]])
        plan->finished[ACCUMULATE]++;
    pthread_cond_broadcast(&plan->progress);
}

static void work(void *context, size_t index)
{
    (void)index;
    schedule *plan = context;
    gf_metric_stats stats = {0};
    pthread_mutex_lock(&plan->lock);
    while (!plan->failed && plan->started[ACCUMULATE] < plan->band_count) {
        const stage step = choose(plan);
        if (step == STAGES) {
            pthread_cond_wait(&plan->progress, &plan->lock);
            continue;
        }
        const int band = plan->started[step]++;
        pthread_mutex_unlock(&plan->lock);
        const bool done = perform(plan, step, band * GF_BAND_ROWS, &stats);
        pthread_mutex_lock(&plan->lock);
        plan->failed |= !done;
        mark_finished(plan, step, band);
    }
    gf_metric_stats_add(&plan->scan->stats, &stats);
    pthread_mutex_unlock(&plan->lock);
}

static bool create_rings(const gf_scan *scan, int rows, gf_diags *diags)
{
    gf_pair *pair = scan->pair;
    const int width = pair->tiles_across * GF_TILE;
    const bool deep =
        scan->readers[GF_EXPECTED].shape.format == GF_PIXEL_RGBA16 ||
        scan->readers[GF_ACTUAL].shape.format == GF_PIXEL_RGBA16;
    bool made = true;
    for (int side = 0; made && side < 2; side++)
        made = gf_image_create(&pair->rings[side], width, rows, GF_PIXEL_RGBA8,
                               GF_NOWHERE, diags) &&
               (!deep || gf_image_create(&pair->deep[side], width, rows,
                                         GF_PIXEL_RGBA16, GF_NOWHERE, diags));
    return made;
}

bool gf_scan_run(gf_scan *scan, gf_diags *diags)
{
    gf_pair *pair = scan->pair;
    const int useful =
        GF_MIN(pair->width * pair->height / PIXELS_PER_THREAD, MAX_THREADS);
    const int threads = GF_MAX(GF_MIN(pair->desc->threads, useful), 1);
    schedule plan = {.scan = scan,
                     .band_count =
                         (pair->height + GF_BAND_ROWS - 1) / GF_BAND_ROWS,
                     .ring_bands = threads + SPARE_BANDS,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .progress = PTHREAD_COND_INITIALIZER};
    gf_arena arena = {0};
    pair->tiles_across = (pair->width + GF_TILE - 1) / GF_TILE;
    const int tiles =
        pair->tiles_across * plan.band_count * (GF_BAND_ROWS / GF_TILE);
    pair->changed = GF_NEW_ARRAY(&arena, bool, (size_t)tiles);
    plan.accumulated = GF_NEW_ARRAY(&arena, bool, (size_t)plan.band_count + 1);

    plan.failed = !create_rings(
        scan, GF_MIN(plan.ring_bands * GF_BAND_ROWS, pair->height), diags);
    gf_parallel_for((size_t)threads, threads, work, &plan);

    for (int side = 0; side < 2; side++) {
        gf_diags_add_all(diags, &plan.diags[side]);
        gf_diags_clear(&plan.diags[side]);
        gf_image_clear(&pair->rings[side]);
        gf_image_clear(&pair->deep[side]);
    }
    pair->changed = NULL;
    gf_arena_clear(&arena);
    return !plan.failed;
}
