/* timeline.h: when each frame of a video is shown, from its packets. */
#ifndef GF_MEDIA_TIMELINE_H
#define GF_MEDIA_TIMELINE_H

#include "image/animation.h"
#include "media/listing.h"

typedef struct {
    const gf_packet_entry *packets; /* in the order that they are decoded */
    size_t count;                   /* at least 1 */
    bool reordered;                 /* frames may be shown in another order */
    gf_rate nominal_rate;           /* optional */
    double stated_seconds; /* optional; a header's word on the length */
} gf_timeline_desc;

/* Fills in the frames, rate and length of `video`, whose tick must be set. */
void gf_timeline_build(const gf_timeline_desc *desc, gf_arena *arena,
                       gf_video_stream *video);

/* For two or more uneven frames: a whole rate, of at most 60, that keeps up
 * with all but the shortest tenth of them. */
gf_rate gf_timeline_choose_rate(const gf_video_frame *frames, size_t count);

/* How long a frame of an animated PNG lasts. Browsers show one that has no
 * delay for a tenth of a second. */
static inline double gf_delay_seconds(gf_delay delay)
{
    return delay.numerator ? (double)delay.numerator / delay.denominator : 0.1;
}

#endif
