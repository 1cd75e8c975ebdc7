/* ProRes 4444, for editors: 10 bits, no chroma subsampling, straight alpha. */
#include "output/clips/clip_format.h"

#include <string.h>

/* Red, green, blue and alpha, from 0 to 1. */
static void read_pixel(const gf_image *image, const uint8_t *row, size_t x,
                       float rgba[4])
{
    uint16_t wide[4];
    if (image->format == GF_PIXEL_RGBA16)
        memcpy(wide, row + x * sizeof wide, sizeof wide);
    for (size_t c = 0; c < 4; c++)
        rgba[c] =
            (float)(image->format == GF_PIXEL_RGBA16 ? wide[c]
                                                     : row[x * 4 + c] * 257) *
            (1.0F / 65535);
}

/* BT.709 in limited range, as for the other videos. */
static bool encode_planes(const gf_sink *sink, gf_frame *frame,
                          gf_packet *packet, gf_diags *diags)
{
    const gf_image *image = &frame->image;
    const size_t width = (size_t)image->width;
    const size_t area = width * (size_t)image->height;
    const bool alpha = ((const gf_clip *)sink)->desc.alpha;
    uint16_t *out = (uint16_t *)gf_packet_reserve(
        packet, (alpha ? 4 : 3) * area * sizeof *out, diags);
    for (int y = 0; out && y < image->height; y++) {
        const uint8_t *row = gf_image_row(image, y);
        for (size_t x = 0; x < width; x++, out++) {
            float p[4];
            read_pixel(image, row, x, p);
            const float luma = 0.2126F * p[0] + 0.7152F * p[1] + 0.0722F * p[2];
            out[0] = (uint16_t)(64.5F + 876 * luma);
            out[area] = (uint16_t)(512.5F + 896 / 1.8556F * (p[2] - luma));
            out[2 * area] = (uint16_t)(512.5F + 896 / 1.5748F * (p[0] - luma));
            if (alpha)
                out[3 * area] = (uint16_t)(0.5F + 1023 * p[3]);
        }
    }
    return out != NULL;
}

bool gf_clip_open_mov(gf_clip *clip, gf_diags *diags)
{
    const gf_clip_desc *desc = &clip->desc;
    clip->sink.encode = encode_planes;
    clip->sink.finish = gf_clip_finish_boxes;
    /* A fixed quantiser is several times as fast as the search for a bit rate.
     */
    return gf_clip_prepare_sound(clip, diags) &&
           gf_clip_start_ffmpeg(
               clip, desc->alpha ? "yuva444p10le" : "yuv444p10le", desc->size,
               diags,
               GF_CLIP_COLOR_TAGS
               " -c:v prores_ks -profile:v 4444 -vendor apl0 "
               "-qscale:v %d -threads %d -c:a pcm_s16le "
               "-movflags +write_colr -f mov",
               1 + (GF_BEST_QUALITY - desc->quality) * 3 / 20, desc->threads);
}
