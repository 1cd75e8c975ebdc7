/* APNG: the first frame's PNG file, with the others' pixel data added. */
#include "image/png_format.h"
#include "output/clips/clip_format.h"

#include <libdeflate.h>
#include <string.h>

/* Browsers stretch a delay of 10 ms or less to 100 ms. */
enum { MOST_FPS = 90, MOST_TERM = 65535 };
enum {
    FILE_HEAD_BYTES =
        GF_PNG_SIGNATURE_BYTES + GF_PNG_CHUNK_FRAME_BYTES + GF_PNG_HEADER_BYTES,
    COLOR_TYPE_AT = GF_PNG_SIGNATURE_BYTES + GF_PNG_CHUNK_HEAD_BYTES + 9,
    FRAME_CONTROL_BYTES = 26,
    NUMBER_BYTES = 4,
};

/* The packet is a whole PNG file: its head, IDAT and IEND, and in the first
 * frame the clip's notes before IDAT. */
static bool encode_png(const gf_sink *sink, gf_frame *frame, gf_packet *packet,
                       gf_diags *diags)
{
    const gf_clip_desc *desc = &((const gf_clip *)sink)->desc;
    gf_png_note notes[1 + GF_PROVENANCE_NOTES] = {{"Software", GF_CLIP_MARK}};
    const bool first = frame->position == 0;
    gf_png_desc how = {
        .effort = desc->effort, .notes = notes, .note_count = first};
    if (first && desc->provenance)
        how.note_count += gf_provenance_notes(*desc->provenance, notes + 1);
    frame->image.opaque = !desc->alpha; /* one header serves all frames */
    gf_png_bytes png;
    if (!gf_packet_encode_png(packet, &frame->image, &how, &png, diags))
        return false;
    /* Compact encoding drops the alpha of a frame that is opaque all over. */
    how.effort = GF_PNG_FAST;
    if (desc->alpha && png.bytes[COLOR_TYPE_AT] != GF_PNG_RGBA &&
        !gf_packet_encode_png(packet, &frame->image, &how, &png, diags))
        return false;
    packet->bytes = png.bytes;
    packet->size = png.size;
    return true;
}

/* Writes a chunk whose data is a number and then `size` more bytes. */
static bool write_chunk(gf_clip *clip, const char type[4], size_t number,
                        const uint8_t *data, size_t size, gf_diags *diags)
{
    uint8_t head[GF_PNG_CHUNK_HEAD_BYTES + NUMBER_BYTES], check[4];
    gf_png_put32(head, (uint32_t)(NUMBER_BYTES + size));
    memcpy(head + 4, type, 4);
    gf_png_put32(head + GF_PNG_CHUNK_HEAD_BYTES, (uint32_t)number);
    gf_png_put32(
        check, libdeflate_crc32(libdeflate_crc32(0, head + 4, sizeof head - 4),
                                data, size));
    return gf_clip_write(clip, head, sizeof head, diags) &&
           gf_clip_write(clip, data, size, diags) &&
           gf_clip_write(clip, check, sizeof check, diags);
}

/* Seconds as a fraction of two 16-bit terms: exact, unless the rate's own
 * terms are too large. */
static uint32_t delay_of(const gf_clip *clip, size_t position)
{
    const int numerator = clip->desc.fps.numerator;
    const int base = numerator <= MOST_TERM ? numerator : 1000;
    return (uint32_t)gf_clip_delay(clip, position, base, MOST_TERM) << 16 |
           (uint32_t)base;
}

/* The zeros put the frame at the corner, and have it replace the last. */
static bool write_frame_control(gf_clip *clip, size_t position, gf_diags *diags)
{
    uint8_t data[FRAME_CONTROL_BYTES - NUMBER_BYTES] = {0};
    gf_png_put32(data, (uint32_t)clip->desc.size.width);
    gf_png_put32(data + 4, (uint32_t)clip->desc.size.height);
    gf_png_put32(data + 16, delay_of(clip, position));
    return write_chunk(clip, "fcTL", position ? 2 * position - 1 : 0, data,
                       sizeof data, diags);
}

static bool append_frame(gf_sink *sink, const gf_frame *frame,
                         const gf_packet *packet, gf_diags *diags)
{
    static const uint8_t for_ever[4] = {0};
    gf_clip *clip = (gf_clip *)sink;
    const uint8_t *notes = packet->bytes + FILE_HEAD_BYTES, *chunk = notes;
    while (memcmp(chunk + 4, "IDAT", 4) != 0)
        chunk += GF_PNG_CHUNK_FRAME_BYTES + gf_png_get32(chunk);
    const size_t size = gf_png_get32(chunk);
    const size_t count = gf_sink_taken(sink, clip->desc.frame_count);
    const uint8_t *end_chunk = chunk + GF_PNG_CHUNK_FRAME_BYTES + size;
    const size_t end_bytes =
        frame->position + 1 == count ? GF_PNG_CHUNK_FRAME_BYTES : 0;
    if (frame->position > 0)
        return write_frame_control(clip, frame->position, diags) &&
               write_chunk(clip, "fdAT", 2 * frame->position,
                           chunk + GF_PNG_CHUNK_HEAD_BYTES, size, diags) &&
               gf_clip_write(clip, end_chunk, end_bytes, diags);
    return gf_clip_write(clip, packet->bytes, FILE_HEAD_BYTES, diags) &&
           write_chunk(clip, "acTL", count, for_ever, sizeof for_ever, diags) &&
           gf_clip_write(clip, notes, (size_t)(chunk - notes), diags) &&
           write_frame_control(clip, 0, diags) &&
           gf_clip_write(clip, chunk, (size_t)(end_chunk - chunk) + end_bytes,
                         diags);
}

bool gf_clip_open_apng(gf_clip *clip, gf_diags *diags)
{
    gf_clip_limit_rate(clip, MOST_FPS, diags);
    clip->sink.encode = encode_png;
    clip->sink.append = append_frame;
    return true;
}
