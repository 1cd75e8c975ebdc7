#include "image/png_stream.h"

#include "image/png_unfilter.h"
#include "image/vector.h"

#include <ctype.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { INPUT_BYTES = 64 << 10, BATCH_BYTES = 128 << 10 };

struct gf_png_stream {
    gf_cpu cpu;
    int fd;                    /* or -1 */
    const uint8_t *next, *end; /* input that has not been looked at */
    char chunk_type[4];
    size_t chunk_left; /* bytes of its data */
    uint32_t chunk_crc;
    size_t width, channels;
    int rows_left, batch_rows;
    uint8_t *above;    /* the latest row, as RGBA */
    uint8_t *filtered; /* a batch of rows as the file holds them */
    struct inflate_state inflater;
    uint8_t input[INPUT_BYTES];
};

/* Returns false at the end of the file. */
static bool refill(gf_png_stream *png)
{
    if (png->next != png->end)
        return true;
    const ssize_t got =
        png->fd < 0 ? 0 : read(png->fd, png->input, INPUT_BYTES);
    if (got <= 0)
        return false;
    png->next = png->input;
    png->end = png->input + got;
    return true;
}

/* Consumes up to `*size` bytes of input. Returns NULL at the end of the file.
 */
static const uint8_t *consume(gf_png_stream *png, size_t *size)
{
    if (!refill(png))
        return NULL;
    *size = GF_MIN(*size, (size_t)(png->end - png->next));
    png->next += *size;
    return png->next - *size;
}

static bool copy_out(gf_png_stream *png, uint8_t *out, size_t size)
{
    for (size_t piece = size; size > 0; size -= piece, piece = size) {
        const uint8_t *bytes = consume(png, &piece);
        if (!bytes)
            return false;
        out = mempcpy(out, bytes, piece);
    }
    return true;
}

static bool chunk_is(const gf_png_stream *png, const char type[4])
{
    return memcmp(png->chunk_type, type, 4) == 0;
}

static bool begin_chunk(gf_png_stream *png)
{
    uint8_t head[GF_PNG_CHUNK_HEAD_BYTES];
    if (!copy_out(png, head, sizeof head))
        return false;
    png->chunk_left = gf_png_get32(head);
    memcpy(png->chunk_type, head + 4, 4);
    png->chunk_crc = crc32_gzip_refl(0, head + 4, 4);
    return png->chunk_left <= INT32_MAX;
}

static const uint8_t *consume_data(gf_png_stream *png, size_t *size)
{
    /* Small enough to be in the cache still when it is inflated. */
    *size = GF_MIN(png->chunk_left, INPUT_BYTES);
    const uint8_t *bytes = consume(png, size);
    if (bytes) {
        png->chunk_crc = crc32_gzip_refl(png->chunk_crc, bytes, *size);
        png->chunk_left -= *size;
    }
    return bytes;
}

/* Reads the rest of the chunk, and checks it. */
static bool end_chunk(gf_png_stream *png)
{
    for (size_t size = 0; png->chunk_left > 0;) {
        if (!consume_data(png, &size))
            return false;
    }
    uint8_t crc[4];
    return copy_out(png, crc, sizeof crc) &&
           gf_png_get32(crc) == png->chunk_crc;
}

/* Passes over chunks that cannot change pixels, up to one of the given type. */
static bool skip_to(gf_png_stream *png, const char type[4])
{
    while (!chunk_is(png, type)) {
        for (int i = 0; i < 4; i++) {
            if (!isalpha((unsigned char)png->chunk_type[i]))
                return false;
        }
        if (!islower((unsigned char)png->chunk_type[0]) ||
            chunk_is(png, "tRNS") || !end_chunk(png) || !begin_chunk(png))
            return false;
    }
    return true;
}

static bool read_header(gf_png_stream *png, gf_image *shape)
{
    uint8_t signature[GF_PNG_SIGNATURE_BYTES], header[GF_PNG_HEADER_BYTES];
    if (!copy_out(png, signature, sizeof signature) ||
        memcmp(signature, GF_PNG_SIGNATURE, sizeof signature) != 0 ||
        !begin_chunk(png) || !chunk_is(png, "IHDR") ||
        png->chunk_left != sizeof header ||
        !copy_out(png, header, sizeof header))
        return false;
    png->chunk_crc = crc32_gzip_refl(png->chunk_crc, header, sizeof header);
    png->chunk_left = 0;

    const uint32_t width = gf_png_get32(header),
                   height = gf_png_get32(header + 4);
    const uint8_t depth = header[8], type = header[9];
    const bool plain = !header[10] && !header[11] && !header[12];
    if (depth != 8 || (type != GF_PNG_RGB && type != GF_PNG_RGBA) || !plain ||
        !gf_image_size_fits(width, height))
        return false;
    *shape = (gf_image){.width = (int)width,
                        .height = (int)height,
                        .opaque = type == GF_PNG_RGB};
    return end_chunk(png) && begin_chunk(png) && skip_to(png, "IDAT");
}

static size_t filtered_row_bytes(const gf_png_stream *png)
{
    return 1 + png->width * png->channels;
}

static bool prepare(gf_png_stream *png, const gf_image *shape)
{
    png->width = (size_t)shape->width;
    png->channels = shape->opaque ? 3 : 4;
    png->rows_left = shape->height;
    png->batch_rows = (int)(BATCH_BYTES / filtered_row_bytes(png)) + 1;
    png->above = calloc(png->width, 4);
    png->filtered = malloc((size_t)png->batch_rows * filtered_row_bytes(png) +
                           GF_PNG_UNFILTER_MARGIN);
    isal_inflate_init(&png->inflater);
    png->inflater.crc_flag = ISAL_ZLIB;
    return png->above && png->filtered;
}

gf_png_stream *gf_png_stream_open(gf_png_source source, gf_cpu cpu,
                                  gf_image *shape)
{
    gf_png_stream *png = calloc(1, sizeof *png);
    if (!png)
        return NULL;
    png->cpu = cpu;
    png->fd = source.bytes ? -1 : source.fd;
    png->next = source.bytes;
    png->end = source.bytes ? source.bytes + source.size : NULL;
    if (read_header(png, shape) && prepare(png, shape))
        return png;
    gf_png_stream_close(png);
    return NULL;
}

static bool refill_inflater(gf_png_stream *png)
{
    while (png->chunk_left == 0) {
        if (!end_chunk(png) || !begin_chunk(png) || !chunk_is(png, "IDAT"))
            return false;
    }
    size_t size = 0;
    png->inflater.next_in = (uint8_t *)consume_data(png, &size);
    png->inflater.avail_in = (uint32_t)size;
    return png->inflater.next_in != NULL;
}

/* Inflates until `size` bytes or the end of the stream have come. Returns how
 * many did, or SIZE_MAX to decline. */
static size_t inflate_some(gf_png_stream *png, size_t size)
{
    struct inflate_state *inflater = &png->inflater;
    inflater->next_out = png->filtered;
    inflater->avail_out = (uint32_t)size;
    for (;;) {
        if (isal_inflate(inflater) != ISAL_DECOMP_OK)
            return SIZE_MAX;
        if (!inflater->avail_out || inflater->block_state == ISAL_BLOCK_FINISH)
            return size - inflater->avail_out;
        if (inflater->avail_in > 0 || !refill_inflater(png))
            return SIZE_MAX;
    }
}

static bool read_batch(gf_png_stream *png, const gf_image *rows, int first,
                       int count)
{
    const size_t size = (size_t)count * filtered_row_bytes(png);
    if (inflate_some(png, size) != size)
        return false;
    const uint8_t *filtered = png->filtered;
    for (int y = first; y < first + count; y++) {
        if (filtered[0] >= GF_PNG_FILTER_COUNT)
            return false;
        const gf_png_row row = {(gf_png_filter)filtered[0], filtered + 1,
                                png->width, png->channels,
                                y > 0 ? gf_image_row(rows, y - 1) : png->above};
        gf_png_unfilter_row(png->cpu, &row, gf_image_row(rows, y));
        filtered += filtered_row_bytes(png);
    }
    return true;
}

/* ISA-L checks the Adler-32 before it says that the stream has ended. */
static bool read_end(gf_png_stream *png)
{
    if (inflate_some(png, 1) != 0)
        return false;
    while (chunk_is(png, "IDAT")) {
        if (!end_chunk(png))
            return false;
        if (!refill(png)) /* only IEND is missing */
            return true;
        if (!begin_chunk(png))
            return false;
    }
    return skip_to(png, "IEND") && end_chunk(png);
}

bool gf_png_stream_read(gf_png_stream *png, const gf_image *rows)
{
    for (int y = 0; y < rows->height; y += png->batch_rows) {
        if (!read_batch(png, rows, y,
                        GF_MIN(png->batch_rows, rows->height - y)))
            return false;
    }
    memcpy(png->above, gf_image_row(rows, rows->height - 1), 4 * png->width);
    png->rows_left -= rows->height;
    return png->rows_left > 0 || read_end(png);
}

void gf_png_stream_close(gf_png_stream *png)
{
    if (!png)
        return;
    free(png->above);
    free(png->filtered);
    free(png);
}
