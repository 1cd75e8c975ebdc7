#include "image/png_write.h"

#include "base/parallel.h"
#include "image/png_filter.h"

#include <assert.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { STRIP_BYTES = 256 << 10, MAX_WORKERS = 64, COMPACT_LEVEL = 9 };

typedef struct {
    uint8_t *bytes;
    size_t capacity;
} buffer;

struct gf_png_encoder {
    buffer file, strips, scratch[MAX_WORKERS];
};

static bool reserve(buffer *memory, size_t size)
{
    if (size > memory->capacity) {
        free(memory->bytes);
        memory->bytes = malloc(size);
        memory->capacity = memory->bytes ? size : 0;
    }
    return memory->bytes != NULL;
}

gf_png_encoder *gf_png_encoder_create(void)
{
    return gf_memory_require(calloc(1, sizeof(gf_png_encoder)));
}

void gf_png_encoder_destroy(gf_png_encoder *encoder)
{
    if (!encoder)
        return;
    for (int i = 0; i < MAX_WORKERS; i++)
        free(encoder->scratch[i].bytes);
    free(encoder->file.bytes);
    free(encoder->strips.bytes);
    free(encoder);
}

static size_t row_bytes(const gf_image *image)
{
    return (size_t)image->width * gf_png_pixel_bytes(image);
}

static size_t padded_row_bytes(const gf_image *image)
{
    return row_bytes(image) + (size_t)2 * GF_PNG_ROW_MARGIN;
}

static void filter_rows(const gf_image *image, int first, int count,
                        gf_png_filter filter, uint8_t *two_rows, uint8_t *out)
{
    const gf_cpu cpu = gf_cpu_detect();
    const size_t size = row_bytes(image);
    memset(two_rows, 0, 2 * padded_row_bytes(image));
    uint8_t *above = two_rows + GF_PNG_ROW_MARGIN;
    uint8_t *row = above + padded_row_bytes(image);
    if (first > 0)
        gf_png_pack_row(cpu, image, first - 1, above);
    for (int y = first; y < first + count; y++, out += size + 1) {
        gf_png_pack_row(cpu, image, y, row);
        out[0] = (uint8_t)filter;
        gf_png_filter_row(cpu, filter, row, above, size,
                          gf_png_pixel_bytes(image), out + 1);
        uint8_t *spare = above;
        above = row;
        row = spare;
    }
}

typedef struct {
    size_t size, raw_size;
    uint32_t adler;
} strip;

typedef struct {
    gf_png_encoder *encoder;
    const gf_image *image;
    int strip_rows;
    size_t count, slot_bytes;
    uint8_t *slots;
    strip *strips;
    atomic_size_t next;
} strip_job;

static void deflate_strips(void *context, size_t worker)
{
    strip_job *job = context;
    const gf_image *image = job->image;
    uint8_t *level = job->encoder->scratch[worker].bytes;
    uint8_t *two_rows = level + ISAL_DEF_LVL1_DEFAULT;
    uint8_t *raw = two_rows + 2 * padded_row_bytes(image);
    for (size_t i = job->next++; i < job->count; i = job->next++) {
        const int first = (int)i * job->strip_rows;
        const int rows =
            i + 1 < job->count ? job->strip_rows : image->height - first;
        const size_t size = (size_t)rows * (row_bytes(image) + 1);
        filter_rows(image, first, rows, GF_PNG_FILTER_PAETH, two_rows, raw);
        struct isal_zstream stream;
        isal_deflate_stateless_init(&stream);
        stream.level = 1;
        stream.level_buf = level;
        stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
        stream.flush = FULL_FLUSH;
        stream.end_of_stream = i + 1 == job->count;
        stream.next_in = raw;
        stream.avail_in = (uint32_t)size;
        stream.next_out = job->slots + i * job->slot_bytes;
        stream.avail_out = (uint32_t)job->slot_bytes;
        const int status = isal_deflate_stateless(&stream);
        assert(status == COMP_OK);
        (void)status;
        job->strips[i] =
            (strip){stream.total_out, size, libdeflate_adler32(1, raw, size)};
    }
}

static uint32_t join_adler(uint32_t first, uint32_t second, size_t second_size)
{
    const uint64_t base = 65521, carried = ((first & 0xFFFF) + base - 1) % base;
    const uint64_t low = (carried + (second & 0xFFFF)) % base;
    const uint64_t high =
        ((first >> 16) + (second >> 16) + carried * second_size) % base;
    return (uint32_t)(high << 16 | low);
}

static size_t deflate_fast(gf_png_encoder *encoder, const gf_image *image,
                           int threads, size_t before, size_t after)
{
    strip_job job = {.encoder = encoder, .image = image};
    job.strip_rows = (int)(STRIP_BYTES / (row_bytes(image) + 1)) + 1;
    job.count = (size_t)((image->height + job.strip_rows - 1) / job.strip_rows);
    const size_t raw_bytes = (size_t)job.strip_rows * (row_bytes(image) + 1);
    job.slot_bytes = raw_bytes + raw_bytes / 8 + 1024;
    size_t workers = threads < 1             ? 1
                     : threads > MAX_WORKERS ? MAX_WORKERS
                                             : (size_t)threads;
    workers = workers < job.count ? workers : job.count;
    bool ready = reserve(&encoder->file,
                         before + 6 + job.count * job.slot_bytes + after) &&
                 reserve(&encoder->strips, job.count * sizeof(strip));
    for (size_t i = 0; ready && i < workers; i++)
        ready = reserve(&encoder->scratch[i], ISAL_DEF_LVL1_DEFAULT +
                                                  2 * padded_row_bytes(image) +
                                                  raw_bytes);
    if (!ready)
        return 0;
    uint8_t *start = encoder->file.bytes + before, *out = start + 2;
    job.slots = out;
    job.strips = (strip *)encoder->strips.bytes;
    gf_parallel_for(workers, threads, deflate_strips, &job);
    start[0] = 0x78;
    start[1] = 0x01;
    uint32_t adler = 1;
    for (size_t i = 0; i < job.count; i++) {
        memmove(out, job.slots + i * job.slot_bytes, job.strips[i].size);
        out += job.strips[i].size;
        adler = join_adler(adler, job.strips[i].adler, job.strips[i].raw_size);
    }
    gf_png_put32(out, adler);
    return (size_t)(out + 4 - start);
}

static size_t deflate_compact(gf_png_encoder *encoder, const gf_image *image,
                              size_t before, size_t after)
{
    const size_t size = (size_t)image->height * (row_bytes(image) + 1);
    struct libdeflate_compressor *compressor =
        gf_memory_require(libdeflate_alloc_compressor(COMPACT_LEVEL));
    const size_t bound = libdeflate_zlib_compress_bound(compressor, size);
    size_t written = 0;
    if (reserve(&encoder->file, before + bound + after) &&
        reserve(&encoder->scratch[0], size + 2 * padded_row_bytes(image))) {
        uint8_t *raw = encoder->scratch[0].bytes;
        filter_rows(image, 0, image->height, GF_PNG_FILTER_PAETH, raw + size,
                    raw);
        written = libdeflate_zlib_compress(compressor, raw, size,
                                           encoder->file.bytes + before, bound);
    }
    libdeflate_free_compressor(compressor);
    return written;
}

uint8_t *gf_png_close_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    gf_png_put32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    gf_png_put32(chunk + GF_PNG_CHUNK_HEAD_BYTES + size,
                 libdeflate_crc32(0, chunk + 4, size + 4));
    return chunk + GF_PNG_CHUNK_FRAME_BYTES + size;
}

static uint8_t *put_header(uint8_t *chunk, const gf_image *image)
{
    uint8_t *data =
        memset(chunk + GF_PNG_CHUNK_HEAD_BYTES, 0, GF_PNG_HEADER_BYTES);
    gf_png_put32(data, (uint32_t)image->width);
    gf_png_put32(data + 4, (uint32_t)image->height);
    data[8] = image->format == GF_PIXEL_RGBA16 ? 16 : 8;
    data[9] = image->opaque ? GF_PNG_RGB : GF_PNG_RGBA;
    return gf_png_close_chunk(chunk, "IHDR", GF_PNG_HEADER_BYTES);
}

static size_t note_bytes(const gf_png_note *note)
{
    return strlen(note->keyword) + 1 + strlen(note->text);
}

static uint8_t *put_note(uint8_t *chunk, const gf_png_note *note)
{
    char *text = stpcpy((char *)chunk + GF_PNG_CHUNK_HEAD_BYTES, note->keyword);
    stpcpy(text + 1, note->text); /* the CRC replaces its terminator */
    return gf_png_close_chunk(chunk, "tEXt", note_bytes(note));
}

bool gf_png_encode(gf_png_encoder *encoder, const gf_image *image,
                   const gf_png_desc *desc, gf_png_bytes *png, gf_diags *diags)
{
    assert(image->format != GF_PIXEL_RGBA32F);
    size_t before = GF_PNG_SIGNATURE_BYTES + GF_PNG_CHUNK_FRAME_BYTES +
                    GF_PNG_HEADER_BYTES + GF_PNG_CHUNK_HEAD_BYTES;
    for (size_t i = 0; i < desc->note_count; i++)
        before += GF_PNG_CHUNK_FRAME_BYTES + note_bytes(&desc->notes[i]);
    const size_t after = 4 + GF_PNG_CHUNK_FRAME_BYTES;
    const size_t stream_size =
        desc->effort == GF_PNG_COMPACT
            ? deflate_compact(encoder, image, before, after)
            : deflate_fast(encoder, image, desc->threads, before, after);
    if (stream_size == 0 || stream_size > INT32_MAX)
        return GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                       "out of memory for a PNG of %dx%d", image->width,
                       image->height);

    uint8_t *file = encoder->file.bytes;
    uint8_t *chunk = put_header(
        mempcpy(file, GF_PNG_SIGNATURE, GF_PNG_SIGNATURE_BYTES), image);
    for (size_t i = 0; i < desc->note_count; i++)
        chunk = put_note(chunk, &desc->notes[i]);
    chunk = gf_png_close_chunk(gf_png_close_chunk(chunk, "IDAT", stream_size),
                               "IEND", 0);
    *png = (gf_png_bytes){file, (size_t)(chunk - file), file + before,
                          stream_size};
    return true;
}

bool gf_png_write(const char *path, const gf_image *image,
                  const gf_png_desc *desc, gf_write_mode mode, gf_diags *diags)
{
    gf_png_encoder *encoder = gf_png_encoder_create();
    gf_png_bytes png;
    const bool done = gf_png_encode(encoder, image, desc, &png, diags) &&
                      gf_file_write(path, png.bytes, png.size, mode, diags);
    gf_png_encoder_destroy(encoder);
    return done;
}
