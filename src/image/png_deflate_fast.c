/* Compresses strips of Paeth-filtered rows apart, and joins them. A sample of
 * rows decides between our residual coder and ISA-L, which
 * takes several times as long but finds the repeats in patterns and greys. */
#include "image/png_deflate.h"

#include "base/parallel.h"
#include "image/deflate.h"
#include "image/residual_coder.h"

#include <assert.h>
#include <libdeflate.h>
#include <stdatomic.h>

enum {
    STRIP_BYTES = 384 << 10,
    SAMPLE_BYTES = 64 << 10, /* at most, unless rows are longer */
    SAMPLE_RUN = 2,          /* rows together, since repeats lie a row apart */
    /* From coding every strip to searching every strip, by how much larger the
     * coder's sample is. Files then stay within 5% of ISA-L's. */
    CODE_ALL_PERCENT = 105,
    SEARCH_ALL_PERCENT = 115,
};

typedef struct {
    size_t size, filtered_size;
    uint32_t adler;
} strip;

typedef struct {
    const gf_png_deflation *job;
    size_t row_bytes, strip_count, slot_bytes, worker_bytes;
    int strip_rows;
    double searched_share; /* of the strips */
    gf_residual_coder coder;
    strip *strips;
    uint8_t *slots; /* room for the worst that each strip can do */
    uint8_t *worker_memory;
    atomic_size_t next;
} strip_plan;

/* One thread's share of the scratch memory. */
typedef struct {
    uint8_t *search_memory, *filtered;
    gf_png_filterer rows;
} worker;

static worker start_worker(const strip_plan *plan, size_t index)
{
    const gf_image *image = plan->job->image;
    uint8_t *memory = plan->worker_memory + index * plan->worker_bytes;
    uint8_t *rows = memory + GF_DEFLATE_SCRATCH_BYTES;
    return (worker){memory, rows + gf_png_filterer_bytes(image),
                    gf_png_filterer_start(image, plan->job->cpu, rows)};
}

/* Compresses the worker's filtered rows into a slot, and returns the size. */
static size_t search(const strip_plan *plan, const worker *self, size_t size,
                     size_t slot)
{
    const size_t packed = gf_deflate(&(gf_deflate_desc){
        self->filtered, size,
        slot + 1 == plan->strip_count ? GF_DEFLATE_LAST_PART : GF_DEFLATE_PART,
        self->search_memory, plan->slots + slot * plan->slot_bytes,
        plan->slot_bytes});
    assert(packed); /* a slot has room for the longest codes */
    return packed;
}

static void choose_coder(strip_plan *plan)
{
    const int height = plan->job->image->height,
              run = GF_MIN(SAMPLE_RUN, height);
    const int affordable =
        GF_MIN((int)(SAMPLE_BYTES / plan->row_bytes), height / 8);
    const int runs =
        GF_MIN(GF_MAX(affordable, 8), GF_MIN(height, plan->strip_rows)) / run;
    worker self = start_worker(plan, 0);
    size_t size = 0;
    for (int64_t i = 0; i < runs; i++) {
        const int first = (int)((2 * i + 1) * (height - run + 1) / runs / 2);
        for (int y = first; y < first + run; y++, size += plan->row_bytes)
            gf_png_filter_row(&self.rows, y, GF_PNG_FILTER_PAETH,
                              self.filtered + size);
    }
    const size_t coded = gf_residual_coder_fit(
        &plan->coder, self.filtered, plan->row_bytes, size / plan->row_bytes);
    const double percent =
        100 * (double)coded / (double)search(plan, &self, size, 0);
    plan->searched_share =
        (percent - CODE_ALL_PERCENT) / (SEARCH_ALL_PERCENT - CODE_ALL_PERCENT);
}

static bool is_searched(const strip_plan *plan, size_t index)
{
    const double share = GF_MAX(plan->searched_share, 0);
    return (size_t)(share * (double)index + 0.5) <
           (size_t)(share * (double)(index + 1) + 0.5);
}

static void deflate_strip(const strip_plan *plan, worker *self, size_t index)
{
    const int first = (int)index * plan->strip_rows;
    const int end = GF_MIN(first + plan->strip_rows, plan->job->image->height);
    strip *result = &plan->strips[index];
    *result = (strip){.filtered_size = (size_t)(end - first) * plan->row_bytes,
                      .adler = 1};
    uint8_t *slot = plan->slots + index * plan->slot_bytes,
            *row = self->filtered;
    gf_bit_writer out = {.next = slot};
    const bool searched = is_searched(plan, index);
    if (!searched)
        gf_huffman_begin_block(&out, plan->coder.codes);
    for (int y = first; y < end; y++) {
        gf_png_filter_row(&self->rows, y, GF_PNG_FILTER_PAETH, row);
        result->adler = libdeflate_adler32(result->adler, row, plan->row_bytes);
        if (searched)
            row += plan->row_bytes;
        else
            gf_residual_coder_put(&plan->coder, plan->job->cpu, row,
                                  plan->row_bytes, &out);
    }
    if (!searched)
        gf_huffman_end_block(&out, plan->coder.codes,
                             index + 1 == plan->strip_count);
    result->size = searched ? search(plan, self, result->filtered_size, index)
                            : (size_t)(out.next - slot);
}

static void deflate_strips(void *context, size_t index)
{
    strip_plan *plan = context;
    worker self = start_worker(plan, index);
    for (size_t i = plan->next++; i < plan->strip_count; i = plan->next++)
        deflate_strip(plan, &self, i);
}

/* The Adler-32 of two pieces, from that of each. */
static uint32_t join_adler(uint32_t first, uint32_t second, size_t second_size)
{
    const uint64_t base = 65521, carried = ((first & 0xFFFF) + base - 1) % base;
    const uint64_t low = (carried + (second & 0xFFFF)) % base;
    const uint64_t high =
        ((first >> 16) + (second >> 16) + carried * second_size) % base;
    return (uint32_t)(high << 16 | low);
}

/* Closes up the slots, and returns the end of the stream. */
static uint8_t *join_strips(const strip_plan *plan)
{
    uint8_t *out = plan->slots;
    uint32_t adler = 1;
    for (size_t i = 0; i < plan->strip_count; i++) {
        const strip *part = &plan->strips[i];
        memmove(out, plan->slots + i * plan->slot_bytes, part->size);
        out += part->size;
        adler = join_adler(adler, part->adler, part->filtered_size);
    }
    gf_png_put32(out, adler);
    return out + 4;
}

static size_t whole_lines(size_t size)
{
    return (size + 63) / 64 * 64;
}

size_t gf_png_deflate_fast(const gf_png_deflation *job)
{
    static const uint8_t zlib_header[2] = {0x78, 0x01};
    const gf_image *image = job->image;
    strip_plan plan = {.job = job, .row_bytes = gf_png_row_bytes(image)};
    plan.strip_rows =
        GF_MIN((int)(STRIP_BYTES / plan.row_bytes) + SAMPLE_RUN, image->height);
    plan.strip_count = (size_t)((image->height - 1) / plan.strip_rows) + 1;
    const size_t strip_bytes = (size_t)plan.strip_rows * plan.row_bytes;
    plan.slot_bytes = strip_bytes * GF_HUFFMAN_MAX_BITS / 8 + 1024;
    plan.worker_bytes = whole_lines(GF_DEFLATE_SCRATCH_BYTES +
                                    gf_png_filterer_bytes(image) + strip_bytes);
    const size_t workers =
        GF_MIN((size_t)GF_MAX(job->threads, 1), plan.strip_count);
    const size_t table_bytes = whole_lines(plan.strip_count * sizeof(strip));
    if (!gf_png_reserve(job->file, job->before +
                                       plan.strip_count * plan.slot_bytes +
                                       job->after) ||
        !gf_png_reserve(job->scratch,
                        table_bytes + workers * plan.worker_bytes))
        return 0;

    uint8_t *stream = job->file->bytes + job->before;
    plan.slots = mempcpy(stream, zlib_header, sizeof zlib_header);
    plan.strips = (strip *)job->scratch->bytes;
    plan.worker_memory = job->scratch->bytes + table_bytes;
    choose_coder(&plan);
    gf_parallel_for(workers, (int)workers, deflate_strips, &plan);
    return (size_t)(join_strips(&plan) - stream);
}
