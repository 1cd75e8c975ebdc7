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
