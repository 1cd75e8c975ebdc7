#include "output/jobs/ladder.h"

#include <math.h>
#include <sys/param.h>

/* A step of quality is one of x264's rate factor. */
enum { FAIR_QUALITY = 40, QUALITY_STEP = 4, LEAST_WIDTH = 64, MOST_SHRINK = 8 };
#define WIDTH_STEP 0.95

typedef GF_LIST(gf_encoding) ladder;

/* From `high` down to `low`, without `high`. */
static void add_qualities(gf_arena *arena, ladder *rungs, gf_encoding encoding,
                          int high, int low)
{
    for (encoding.quality = high; encoding.quality > low;) {
        encoding.quality = MAX(encoding.quality - QUALITY_STEP, low);
        *GF_PUSH(arena, rungs) = encoding;
    }
}

static gf_rate divide_rate(gf_rate rate, int divisor)
{
    for (int factor = 2; factor <= divisor; factor++) {
        for (; divisor % factor == 0 && rate.numerator % factor == 0;
             divisor /= factor)
            rate.numerator /= factor;
    }
    return (gf_rate){rate.numerator, rate.denominator * divisor};
}

/* Sides are even, as MP4 needs them. */
static gf_encoding shrink(const gf_ladder_desc *desc, gf_encoding encoding,
                          int width)
{
    const gf_size whole = desc->best.size;
    const double scale = (double)width / whole.width;
    const int height = 2 * (int)lround(whole.height * scale / 2);
    encoding.size = (gf_size){width, MIN(MAX(height, 1), whole.height)};
    if (desc->has_rate && scale < 0.75) {
        const double least_fps = scale < 0.5 ? 7.9 : 11.9;
        encoding.step = (int)fmax(
            1, floor(1 / gf_rate_seconds(desc->best.fps, 1) / least_fps));
        encoding.fps = divide_rate(desc->best.fps, encoding.step);
    }
    return encoding;
}

static ladder build(gf_arena *arena, const gf_ladder_desc *desc)
{
    ladder rungs = {0};
    const gf_encoding best = desc->best;
    *GF_PUSH(arena, &rungs) = best;
    if (desc->has_quality)
        add_qualities(arena, &rungs, best, best.quality, FAIR_QUALITY);
    gf_encoding last = rungs.items[rungs.count - 1];
    const int least = MAX(LEAST_WIDTH, best.size.width / MOST_SHRINK / 2 * 2);
    while (last.size.width > least) {
        last = shrink(desc, last,
                      MAX((int)(last.size.width * WIDTH_STEP) / 2 * 2, least));
        *GF_PUSH(arena, &rungs) = last;
    }
    if (desc->has_quality)
        add_qualities(arena, &rungs, last, last.quality, 1);
    return rungs;
}

/* Finds the first rung that fits, or `count`. Those before `*first` do not. */
static bool bisect(const gf_ladder_desc *desc, const ladder *rungs,
                   size_t *first)
{
    for (size_t end = rungs->count; *first < end;) {
        const size_t middle = *first + (end - *first - 1) / 2;
        const gf_fit fit = desc->attempt(desc->context, &rungs->items[middle]);
        if (fit == GF_FIT_FAILED)
            return false;
        if (fit == GF_FITS)
            end = middle;
        else
            *first = middle + 1;
    }
    return true;
}

/* A lower rate frees many bytes at once, and quality can use them. */
static bool spend_the_rest(const gf_ladder_desc *desc, gf_arena *arena,
                           const gf_encoding *found)
{
    ladder rungs = {0};
    size_t first = 0;
    if (desc->has_quality && found->step != found[-1].step)
        add_qualities(arena, &rungs, *found, desc->best.quality + QUALITY_STEP,
                      found->quality + QUALITY_STEP);
    return bisect(desc, &rungs, &first);
}

gf_fit gf_ladder_search(const gf_ladder_desc *desc)
{
    gf_fit fit = desc->attempt(desc->context, &desc->best);
    if (fit != GF_TOO_LARGE)
        return fit;
    gf_arena arena = {0};
    const ladder rungs = build(&arena, desc);
    size_t first = 1;
    if (!bisect(desc, &rungs, &first))
        fit = GF_FIT_FAILED;
    else if (first < rungs.count)
        fit = spend_the_rest(desc, &arena, &rungs.items[first]) ? GF_FITS
                                                                : GF_FIT_FAILED;
    gf_arena_clear(&arena);
    return fit;
}
