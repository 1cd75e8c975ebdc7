/* yuv.h: RGBA8 to the planes that video encoders take: BT.709, limited range,
 * 4:2:0, with each chroma sample at the centre of its four pixels. */
#ifndef GF_OUTPUT_CLIPS_YUV_H
#define GF_OUTPUT_CLIPS_YUV_H

#include "base/cpu.h"
#include "base/units.h"
#include "image/image.h"

typedef struct {
    gf_size size; /* the image's, or that rounded up to even numbers */
    bool alpha;   /* a fourth plane; else the image is laid over black */
} gf_yuv_layout;

size_t gf_yuv_bytes(gf_yuv_layout layout);

/* Writes the packed Y, Cb and Cr planes. Padding repeats the image's edge.
 * May change the image. `cpu` is a subset of gf_cpu_detect(). */
void gf_yuv_convert(gf_cpu cpu, gf_image *image, gf_yuv_layout layout,
                    uint8_t *planes);

#endif
