/* Tries each filter on a sample of rows, and compresses the whole image hard
 * with the best. Choosing row by row, as libpng does, breaks up the repeats
 * between rows that rendered pictures have. */
#include "image/png_deflate.h"

#include "image/vector.h"

#include <libdeflate.h>

enum { TRIAL_LEVEL = 4, FINAL_LEVEL = 8, TRIAL_RUN = 8, TRIAL_RUNS = 8 };

/* Compresses TRIAL_RUN rows of every `period`, and returns the size. */
static size_t deflate_rows(const gf_png_deflation *job,
                           struct libdeflate_compressor *compressor,
                           gf_png_filter filter, int period)
{
    gf_png_filterer rows =
        gf_png_filterer_start(job->image, job->cpu, job->scratch->bytes);
    uint8_t *filtered = job->scratch->bytes + gf_png_filterer_bytes(job->image);
    size_t size = 0;
    for (int y = 0; y < job->image->height; y++) {
        if ((y + period / 2) % period < TRIAL_RUN) {
            gf_png_filter_row(&rows, y, filter, filtered + size);
            size += gf_png_row_bytes(job->image);
        }
    }
    return libdeflate_zlib_compress(
        compressor, filtered, size, job->file->bytes + job->before,
        job->file->capacity - job->before - job->after);
}

static gf_png_filter choose_filter(const gf_png_deflation *job)
{
    struct libdeflate_compressor *compressor =
        gf_memory_require(libdeflate_alloc_compressor(TRIAL_LEVEL));
    const int period = GF_MAX(job->image->height / TRIAL_RUNS, TRIAL_RUN);
    gf_png_filter best = GF_PNG_FILTER_NONE;
    size_t best_size = SIZE_MAX;
    for (gf_png_filter filter = GF_PNG_FILTER_NONE;
         filter < GF_PNG_FILTER_COUNT; filter++) {
        const size_t size = deflate_rows(job, compressor, filter, period);
        best = size < best_size ? filter : best;
        best_size = GF_MIN(size, best_size);
    }
    libdeflate_free_compressor(compressor);
    return best;
}

size_t gf_png_deflate_compact(const gf_png_deflation *job)
{
    const size_t size =
        (size_t)job->image->height * gf_png_row_bytes(job->image);
    struct libdeflate_compressor *compressor =
        gf_memory_require(libdeflate_alloc_compressor(FINAL_LEVEL));
    const size_t bound = libdeflate_zlib_compress_bound(compressor, size);
    size_t written = 0;
    if (gf_png_reserve(job->file, job->before + bound + job->after) &&
        gf_png_reserve(job->scratch, gf_png_filterer_bytes(job->image) + size))
        written = deflate_rows(job, compressor, choose_filter(job), TRIAL_RUN);
    libdeflate_free_compressor(compressor);
    return written;
}
