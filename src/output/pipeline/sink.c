#include "output/pipeline/sink.h"

#include <stdlib.h>

uint8_t *gf_packet_reserve(gf_packet *packet, size_t size, gf_diags *diags)
{
    if (!packet->buffer)
        packet->buffer = malloc(size);
    if (!packet->buffer)
        gf_error(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                 "out of memory for a frame of %zu bytes", size);
    packet->bytes = packet->buffer;
    packet->size = size;
    return packet->buffer;
}

bool gf_packet_encode_png(gf_packet *packet, const gf_image *image,
                          const gf_png_desc *desc, gf_png_bytes *png,
                          gf_diags *diags)
{
    if (!packet->png)
        packet->png = gf_png_encoder_create();
    return gf_png_encode(packet->png, image, desc, png, diags);
}

void gf_packet_clear(gf_packet *packet)
{
    if (packet->png)
        gf_png_encoder_destroy(packet->png);
    free(packet->buffer);
    *packet = (gf_packet){0};
}

bool gf_sink_commit(const gf_sink *sink, gf_atomic_file *file, gf_diags *diags)
{
    return sink->taker.take ? sink->taker.take(sink->taker.context, file, diags)
                            : gf_atomic_file_commit(file, GF_WRITE_FAST, diags);
}

bool gf_sink_write_file(const gf_sink *sink, const char *path,
                        const void *bytes, size_t size, gf_diags *diags)
{
    gf_atomic_file file;
    if (!gf_atomic_file_open(&file, path, diags))
        return false;
    if (gf_file_write_all(file.fd, bytes, size))
        return gf_sink_commit(sink, &file, diags);
    gf_error_errno(diags, GF_NOWHERE, "write", path);
    gf_atomic_file_discard(&file);
    return false;
}

size_t gf_sink_taken(const gf_sink *sink, size_t frame_count)
{
    return (frame_count + sink->skip) / (sink->skip + 1);
}

void gf_sink_destroy(gf_sink *sink)
{
    if (sink && sink->clear)
        sink->clear(sink);
    free(sink);
}
