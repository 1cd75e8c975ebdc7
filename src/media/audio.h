/* audio.h: the samples of a sound, decoded as a stream. Few codecs give the
 * same samples after a seek, so decoding always starts at the start. Only the
 * last few seconds are in memory. One thread at a time. */
#ifndef GF_MEDIA_AUDIO_H
#define GF_MEDIA_AUDIO_H

#include "media/media.h"

/* Left and right, with full scale at 1. Mono is in both, and more channels are
 * mixed down. */
typedef struct {
    float channels[2];
} gf_sample;

enum { GF_AUDIO_MAX_READ = 1 << 16 };

typedef struct gf_audio gf_audio;

/* `media` must have sound, and outlive the result; NULL gives the generated
 * tune that stands in for a missing sound. Errors will be at `origin`. */
gf_audio *gf_audio_open(const gf_media *media, int samples_a_second,
                        gf_span origin);

/* NULL is accepted. */
void gf_audio_close(gf_audio *audio);

/* Reads up to GF_AUDIO_MAX_READ samples. There is silence before sample 0. The
 * sound repeats: with its video if it has one, and otherwise at its end. Any
 * order works, and rising order is the quickest. */
bool gf_audio_read(gf_audio *audio, int64_t first, size_t count,
                   gf_sample *samples, gf_diags *diags);

/* After how many samples it repeats, which need not be a whole number. For a
 * sound alone, that is infinite until its end has been read. */
double gf_audio_period(const gf_audio *audio);

#endif
