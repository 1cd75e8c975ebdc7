/* Writes 32-bit floats in ZIP chunks. */
#include "base/parallel.h"
#include "image/codecs/exr.h"
#include "image/deflate.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* A group of chunks is one thread's step, and shares its memory. */
enum { CHUNK_ROWS = 16, GROUP_CHUNKS = 4, CHUNK_FRAME_BYTES = 16 };
enum { COMPACT_LEVEL = 9, HEADER_BYTES = 1024 };

/* The order in a file is that of the names. */
static const char *const names[] = {"A", "B", "G", "R"};

typedef struct {
    const gf_image *image;
    const gf_still_desc *desc;
    size_t channel_count, chunk_count;
    gf_blob *chunks;    /* no bytes if memory was short */
    size_t first_group; /* of those that are being packed */
    gf_blob *file;
    size_t capacity;
} writer;

static void split_row(const writer *self, int y, float *restrict planes)
{
    const gf_image *image = self->image;
    const float *restrict row = (const float *)gf_image_row(image, y);
    const size_t width = (size_t)image->width;
    float *restrict color = planes + (self->channel_count - 3) * width;
    for (size_t x = 0; x < width; x++) {
        color[x] = row[4 * x + 2];
        color[width + x] = row[4 * x + 1];
        color[2 * width + x] = row[4 * x];
    }
    for (size_t x = 0; !image->opaque && x < width; x++) {
        planes[x] = row[4 * x + 3];
        for (size_t c = 0; !image->premultiplied && c < 3; c++)
            color[c * width + x] *= planes[x];
    }
}

typedef struct {
    struct libdeflate_compressor
        *compact; /* else ISA-L, which is far quicker */
    uint8_t search_memory[GF_DEFLATE_SCRATCH_BYTES];
    float scratch[]; /* for three chunks */
} packer;

/* Returns the packed size, or 0 unless that is smaller. */
static size_t deflate_chunk(packer *with, uint8_t *bytes, size_t size,
                            uint8_t *packed)
{
    if (with->compact)
        return libdeflate_zlib_compress(with->compact, bytes, size, packed,
                                        size - 1);
    return gf_deflate(&(gf_deflate_desc){bytes, size, GF_DEFLATE_ZLIB,
                                         with->search_memory, packed, size});
}

/* A chunk that does not shrink is stored. */
static gf_blob pack_chunk(const writer *self, int top, packer *with)
{
    uint8_t *scratch = (uint8_t *)with->scratch;
    const size_t row_bytes =
        4 * self->channel_count * (size_t)self->image->width;
    size_t size = 0;
    for (int y = top; y < top + CHUNK_ROWS && y < self->image->height;
         y++, size += row_bytes)
        split_row(self, y, (float *)(scratch + size));
    uint8_t *filtered = scratch + size, *packed = filtered + size;
    gf_exr_zip_filter(scratch, size, filtered);
    const size_t packed_size = deflate_chunk(with, filtered, size, packed);
    gf_blob chunk = {.size = packed_size ? packed_size : size};
    chunk.bytes = malloc(chunk.size + 1);
    if (chunk.bytes)
        memcpy(chunk.bytes, packed_size ? packed : scratch, chunk.size);
    return chunk;
}

static void pack_group(void *context, size_t group)
{
    const writer *self = context;
    group += self->first_group;
    packer *with =
        malloc(sizeof *with + (size_t)self->image->width * 16 * CHUNK_ROWS * 3);
    if (!with)
        return;
    with->compact =
        self->desc->how.effort == GF_PNG_COMPACT
            ? gf_memory_require(libdeflate_alloc_compressor(COMPACT_LEVEL))
            : NULL;
    for (size_t i = group * GROUP_CHUNKS;
         i < (group + 1) * GROUP_CHUNKS && i < self->chunk_count; i++)
        self->chunks[i] = pack_chunk(self, (int)i * CHUNK_ROWS, with);
    libdeflate_free_compressor(with->compact);
    free(with);
}

static int64_t store(exr_const_context_t context, void *user, const void *bytes,
                     uint64_t size, uint64_t offset,
                     exr_stream_error_func_ptr_t on_error)
{
    (void)context, (void)on_error;
    const writer *self = user;
    if (offset + size > self->capacity)
        return -1;
    memcpy(self->file->bytes + offset, bytes, size);
    if (self->file->size < offset + size)
        self->file->size = offset + size;
    return (int64_t)size;
}

/* The library would print it. The caller reports the code. */
static void ignore_error(exr_const_context_t context, exr_result_t code,
                         const char *message)
{
    (void)context, (void)code, (void)message;
}

/* Packs a group for each thread at a time, so that only the file grows. */
static exr_result_t write_chunks(const gf_exr_library *exr,
                                 exr_context_t context, writer *self)
{
    const int threads = MAX(self->desc->how.threads, 1);
    exr_result_t result = EXR_ERR_SUCCESS;
    for (size_t i = 0; !result && i < self->chunk_count; i++) {
        if (i % ((size_t)threads * GROUP_CHUNKS) == 0) {
            const size_t left = howmany(self->chunk_count - i, GROUP_CHUNKS);
            self->first_group = i / GROUP_CHUNKS;
            gf_parallel_for(MIN(left, (size_t)threads), threads, pack_group,
                            self);
        }
        gf_blob *chunk = &self->chunks[i];
        result =
            chunk->bytes
                ? exr->exr_write_scanline_chunk(context, 0, (int)i * CHUNK_ROWS,
                                                chunk->bytes, chunk->size)
                : EXR_ERR_OUT_OF_MEMORY;
        gf_blob_clear(chunk);
    }
    return result;
}

static exr_result_t write_part(const gf_exr_library *exr, exr_context_t context,
                               writer *self)
{
    const gf_png_desc *how = &self->desc->how;
    int part = 0;
    exr_result_t result =
        exr->exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr->exr_initialize_required_attr_simple(
            context, part, self->image->width, self->image->height,
            EXR_COMPRESSION_ZIP);
    for (size_t i = 4 - self->channel_count; !result && i < 4; i++)
        result = exr->exr_add_channel(context, part, names[i], EXR_PIXEL_FLOAT,
                                      EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    for (size_t i = 0; !result && i < how->note_count; i++)
        result = exr->exr_attr_set_string(context, part, how->notes[i].keyword,
                                          how->notes[i].text);
    if (!result)
        result = exr->exr_write_header(context);
    return result ? result : write_chunks(exr, context, self);
}

static exr_result_t write_file(const gf_exr_library *exr, writer *self)
{
    const gf_png_desc *how = &self->desc->how;
    self->capacity = HEADER_BYTES;
    for (size_t i = 0; i < how->note_count; i++)
        self->capacity += HEADER_BYTES + strlen(how->notes[i].text);
    /* No chunk grows, and pages that stay untouched take no memory. */
    self->capacity += self->chunk_count * CHUNK_FRAME_BYTES +
                      sizeof(float) * self->channel_count *
                          (size_t)self->image->width *
                          (size_t)self->image->height;
    self->file->bytes = calloc(self->capacity + 1, 1);
    if (!self->file->bytes)
        return EXR_ERR_OUT_OF_MEMORY;
    exr_context_initializer_t stream = EXR_DEFAULT_CONTEXT_INITIALIZER;
    stream.error_handler_fn = ignore_error;
    stream.user_data = self;
    stream.write_fn = store;
    exr_context_t context = NULL;
    exr_result_t result = exr->exr_start_write(
        &context, "picture", EXR_WRITE_FILE_DIRECTLY, &stream);
    if (result)
        return result;
    result = write_part(exr, context, self);
    const exr_result_t finished = exr->exr_finish(&context);
    return result ? result : finished;
}

bool gf_encode_exr(const gf_image *image, const gf_still_desc *desc,
                   gf_blob *file, gf_diags *diags)
{
    gf_exr_library exr;
    if (!gf_exr_library_open(&exr, GF_NOWHERE, diags))
        return false;
    const size_t count = ((size_t)image->height + CHUNK_ROWS - 1) / CHUNK_ROWS;
    writer self = {image,
                   desc,
                   image->opaque ? 3 : 4,
                   count,
                   gf_memory_require(calloc(count, sizeof(gf_blob))),
                   .file = file};
    const exr_result_t result = write_file(&exr, &self);
    for (size_t i = 0; i < count; i++)
        gf_blob_clear(&self.chunks[i]);
    free(self.chunks);
    return !result ||
           GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                   "cannot encode an EXR of %dx%d: %s", image->width,
                   image->height, exr.exr_get_default_error_message(result));
}
