/* Decodes the chunks of an OpenEXR file into its display window. */
#include "base/cpu.h"
#include "base/parallel.h"
#include "image/codecs/exr_file.h"
#include "image/half.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Rows of chunks are shared out in bands of about this many pixels. */
enum { BAND_PIXELS = 1 << 18, MOST_CHUNK_BYTES = 1 << 30, SPAN = 256 };

typedef struct {
    gf_exr_file *file;
    const gf_image *image;
    int top; /* of the image, in the picture */
    int columns, first_row, end_row, band_rows; /* in chunks */
    atomic_bool failed;
} decoding;

/* One thread's state. The pipeline comes first, for its callbacks. */
typedef struct {
    exr_decode_pipeline_t pipeline;
    const decoding *job;
    int64_t left, top; /* of the chunk, in the image */
    exr_result_t (*expand)(exr_decode_pipeline_t *pipeline);
    struct libdeflate_decompressor *inflater;
    gf_blob filtered;
} chunk_decoder;

static int64_t extent(int32_t low, int32_t high)
{
    return (int64_t)high - low + 1;
}

static void load_samples(const uint8_t *from, int type, size_t count,
                         float *restrict to)
{
    if (type == EXR_PIXEL_FLOAT)
        memcpy(to, from, 4 * count);
    for (size_t i = 0; type == EXR_PIXEL_UINT && i < count; i++)
        to[i] = (float)gf_get_le(from + 4 * i, 4);
    if (type != EXR_PIXEL_HALF)
        return;
    uint16_t halves[SPAN];
    memcpy(halves, from, 2 * count);
    for (size_t i = 0; i < count; i++)
        to[i] = gf_half_to_float(halves[i]);
}

/* A line holds all of each channel in turn. */
static void unpack_span(const chunk_decoder *self, const uint8_t *line,
                        size_t first, size_t count, float *restrict pixels)
{
    const exr_decode_pipeline_t *pipeline = &self->pipeline;
    const int *sources = self->job->file->sources;
    float planes[4][SPAN];
    for (int c = 0; c < 4; c++) {
        for (size_t i = 0; sources[c] < 0 && i < count; i++)
            planes[c][i] = c == 3 ? 1.0F : 0.0F;
    }
    for (int i = 0; i < pipeline->channel_count; i++) {
        const exr_coding_channel_info_t *channel = &pipeline->channels[i];
        const size_t bytes = (size_t)channel->bytes_per_element;
        for (int c = 0; c < 4; c++) {
            if (sources[c] == i)
                load_samples(line + first * bytes, channel->data_type, count,
                             planes[c]);
        }
        line += (size_t)channel->width * bytes;
    }
    for (size_t x = 0; x < count; x++) {
        for (size_t c = 0; c < 4; c++)
            pixels[4 * x + c] = planes[c][x];
    }
}

static exr_result_t unpack(exr_decode_pipeline_t *pipeline)
{
    const chunk_decoder *self = (chunk_decoder *)pipeline;
    const gf_image *image = self->job->image;
    const exr_chunk_info_t *chunk = &pipeline->chunk;
    const size_t line_bytes = chunk->unpacked_size / (size_t)chunk->height;
    const int64_t right = MIN(self->left + chunk->width, image->width);
    const int64_t bottom = MIN(self->top + chunk->height, image->height);
    for (int64_t y = MAX(self->top, 0); y < bottom; y++) {
        const uint8_t *line = (const uint8_t *)pipeline->unpacked_buffer +
                              (size_t)(y - self->top) * line_bytes;
        float *row = (float *)gf_image_row(image, (int)y);
        for (int64_t x = MAX(self->left, 0); x < right; x += SPAN)
            unpack_span(self, line, (size_t)(x - self->left),
                        (size_t)MIN(right - x, SPAN), row + 4 * x);
    }
    return EXR_ERR_SUCCESS;
}

static exr_result_t unzip(exr_decode_pipeline_t *pipeline)
{
    chunk_decoder *self = (chunk_decoder *)pipeline;
    const size_t size = pipeline->chunk.unpacked_size;
    if (self->filtered.size < size) {
        gf_blob_clear(&self->filtered);
        self->filtered = (gf_blob){malloc(size), size};
    }
    if (!self->filtered.bytes)
        return EXR_ERR_OUT_OF_MEMORY;
    if (libdeflate_zlib_decompress(self->inflater, pipeline->packed_buffer,
                                   pipeline->chunk.packed_size,
                                   self->filtered.bytes, size, NULL))
        return EXR_ERR_CORRUPT_CHUNK;
    gf_exr_zip_unfilter(self->filtered.bytes, size, pipeline->unpacked_buffer);
    return EXR_ERR_SUCCESS;
}

/* A chunk that did not shrink is stored, which the library forgets for B44. */
static exr_result_t decompress(exr_decode_pipeline_t *pipeline)
{
    const size_t size = pipeline->chunk.unpacked_size;
    if (pipeline->chunk.packed_size != size)
        return ((chunk_decoder *)pipeline)->expand(pipeline);
    memmove(pipeline->unpacked_buffer, pipeline->packed_buffer, size);
    return EXR_ERR_SUCCESS;
}

static bool prepare(chunk_decoder *self, const exr_chunk_info_t *chunk)
{
    const gf_exr_file *file = self->job->file;
    exr_decode_pipeline_t *pipeline = &self->pipeline;
    if (pipeline->channels)
        return !file->exr.exr_decoding_update(file->context, 0, chunk,
                                              pipeline);
    if (file->exr.exr_decoding_initialize(file->context, 0, chunk, pipeline) ||
        file->exr.exr_decoding_choose_default_routines(file->context, 0,
                                                       pipeline))
        return false;
    pipeline->unpack_and_convert_fn = unpack;
    const bool zip = file->compression == EXR_COMPRESSION_ZIP ||
                     file->compression == EXR_COMPRESSION_ZIPS;
    self->expand = zip ? unzip : pipeline->decompress_fn;
    if (self->expand)
        pipeline->decompress_fn = decompress;
    return true;
}

/* The library trusts sizes that a damaged file may have changed. */
static bool is_plausible(const gf_exr_file *file, const exr_chunk_info_t *chunk)
{
    return chunk->width > 0 && chunk->height > 0 && chunk->packed_size > 0 &&
           chunk->unpacked_size <= MOST_CHUNK_BYTES &&
           chunk->packed_size <= chunk->unpacked_size &&
           (file->compression != EXR_COMPRESSION_NONE ||
            chunk->packed_size == chunk->unpacked_size);
}

static bool decode_chunk(chunk_decoder *self, int column, int row)
{
    const decoding *job = self->job;
    const gf_exr_file *file = job->file;
    const int y = file->data.min.y + row * file->chunk_height;
    self->left = (int64_t)file->data.min.x - file->display.min.x +
                 (int64_t)column * file->chunk_width;
    self->top = (int64_t)y - file->display.min.y - job->top;
    exr_chunk_info_t chunk;
    const exr_result_t result =
        file->storage == EXR_STORAGE_TILED
            ? file->exr.exr_read_tile_chunk_info(file->context, 0, column, row,
                                                 0, 0, &chunk)
            : file->exr.exr_read_scanline_chunk_info(file->context, 0, y,
                                                     &chunk);
    return !result && is_plausible(file, &chunk) && prepare(self, &chunk) &&
           !file->exr.exr_decoding_run(file->context, 0, &self->pipeline);
}

static void decode_band(void *context, size_t band)
{
    decoding *job = context;
    chunk_decoder self = {
        .job = job,
        .inflater = gf_memory_require(libdeflate_alloc_decompressor())};
    const int first = job->first_row + (int)band * job->band_rows;
    for (int row = first; row < MIN(first + job->band_rows, job->end_row);
         row++) {
        for (int column = 0; column < job->columns && !job->failed; column++) {
            if (!decode_chunk(&self, column, row))
                job->failed = true;
        }
    }
    job->file->exr.exr_decoding_destroy(job->file->context, &self.pipeline);
    libdeflate_free_decompressor(self.inflater);
    gf_blob_clear(&self.filtered);
}

/* Only the first mip level is decoded, but a cut file must not pass. The
 * library cannot find the later levels of a rip map. */
static bool has_last_level(const gf_exr_file *file)
{
    int32_t across = 0, down = 0;
    exr_chunk_info_t chunk;
    exr_tile_level_mode_t levels = EXR_TILE_ONE_LEVEL;
    if (file->storage == EXR_STORAGE_TILED)
        file->exr.exr_get_tile_descriptor(file->context, 0, NULL, NULL, &levels,
                                          NULL);
    return levels != EXR_TILE_MIPMAP_LEVELS ||
           (!file->exr.exr_get_tile_levels(file->context, 0, &across, &down) &&
            !file->exr.exr_read_tile_chunk_info(file->context, 0, 0, 0,
                                                across - 1, down - 1, &chunk) &&
            chunk.data_offset + chunk.packed_size <= file->file->size);
}

/* What the data window leaves uncovered is black. */
static void clear_margins(const gf_exr_file *file, const gf_image *image)
{
    const exr_attr_box2i_t *data = &file->data, *display = &file->display;
    if (data->min.x <= display->min.x && data->min.y <= display->min.y &&
        data->max.x >= display->max.x && data->max.y >= display->max.y)
        return;
    float *samples = (float *)image->top_row;
    for (size_t i = 0; i < 4 * (size_t)image->width * (size_t)image->height;
         i++)
        samples[i] = i % 4 == 3 && file->sources[3] < 0 ? 1.0F : 0.0F;
}

int gf_exr_band_rows(const gf_exr_file *file)
{
    const int64_t width = MAX(extent(file->data.min.x, file->data.max.x),
                              extent(file->display.min.x, file->display.max.x));
    return (int)MAX(BAND_PIXELS / width / file->chunk_height, 1) *
           file->chunk_height;
}

bool gf_exr_decode_rows(gf_exr_file *file, int top, const gf_image *rows,
                        int threads)
{
    const exr_attr_box2i_t *data = &file->data, *display = &file->display;
    const int64_t height = extent(data->min.y, data->max.y);
    const bool last =
        top + rows->height == extent(display->min.y, display->max.y);
    /* In rows of the data window. */
    const int64_t from = (int64_t)display->min.y + top - data->min.y;
    const int64_t begin = top ? MIN(MAX(from, 0), height) : 0;
    const int64_t end =
        last ? height : MIN(MAX(from + rows->height, 0), height);
    decoding job = {
        file,
        rows,
        top,
        .columns =
            (int)(extent(data->min.x, data->max.x) - 1) / file->chunk_width + 1,
        .first_row = (int)(begin / file->chunk_height),
        .end_row = (int)howmany(end, file->chunk_height),
        .band_rows = gf_exr_band_rows(file) / file->chunk_height};
    clear_margins(file, rows);
    gf_parallel_for((size_t)howmany(job.end_row - job.first_row, job.band_rows),
                    threads, decode_band, &job);
    return !job.failed && (!last || has_last_level(file));
}

static bool decode(gf_exr_file *file, gf_image *image)
{
    gf_image shape;
    if (!gf_exr_file_shape(file, &shape) ||
        !gf_decode_create(file->file, (uint32_t)shape.width,
                          (uint32_t)shape.height, shape.format, image))
        return false;
    image->opaque = shape.opaque;
    image->premultiplied = shape.premultiplied;
    if (file->as_halves) {
        clear_margins(file, image);
        return gf_exr_decode_halves(file, image);
    }
    return gf_exr_decode_rows(file, 0, image, gf_cpu_count()) ||
           gf_exr_file_fail(file);
}

bool gf_decode_exr_channel(const gf_encoded *file, const char *name,
                           gf_image *image)
{
    gf_exr_file opened;
    const bool done =
        gf_exr_file_open(&opened, file, -1, name) && decode(&opened, image);
    gf_exr_file_close(&opened);
    return done;
}

bool gf_decode_exr(const gf_encoded *file, gf_image *image)
{
    if (!gf_decode_exr_channel(file, NULL, image))
        return false;
    if (file->to_srgb)
        gf_image_unpremultiply(image);
    return true;
}
