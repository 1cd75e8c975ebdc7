/* analyser.h: Web Audio's AnalyserNode with its defaults, as a function of
 * time.
 *
 * A browser smooths the spectrum each time that it is asked for one. Here it
 * has always been asked 60 times a second, so a picture depends neither on the
 * frame rate nor on which frames were drawn before. */
#ifndef GF_MEDIA_ANALYSER_H
#define GF_MEDIA_ANALYSER_H

#include "media/audio.h"

enum {
    GF_ANALYSER_RATE = 44100,
    GF_ANALYSER_WINDOW = 2048, /* fftSize */
    GF_ANALYSER_BINS = GF_ANALYSER_WINDOW / 2,
};

typedef enum { GF_EAR_LEFT, GF_EAR_RIGHT, GF_EAR_BOTH } gf_ear;

static inline float gf_sample_heard(gf_sample sample, gf_ear ear)
{
    return ear == GF_EAR_BOTH ? (sample.channels[0] + sample.channels[1]) / 2
                              : sample.channels[ear];
}

typedef struct gf_analyser gf_analyser;

/* `audio` has GF_ANALYSER_RATE, and must outlive the result. Returns NULL with
 * an error at `origin` if KissFFT is absent. */
gf_analyser *gf_analyser_create(gf_audio *audio, gf_ear ear, gf_span origin,
                                gf_diags *diags);

/* NULL is accepted. */
void gf_analyser_destroy(gf_analyser *analyser);

/* The spectrum of what was heard before sample `end`: 0 for -100 dB or less,
 * and 1 for -30 dB or more. */
bool gf_analyser_spectrum(gf_analyser *analyser, int64_t end,
                          float levels[GF_ANALYSER_BINS], gf_diags *diags);

#endif
