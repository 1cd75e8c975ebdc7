#include "media/analyser.h"

#include "base/library.h"

#include <kiss_fftr.h>
#include <math.h>
#include <stdlib.h>

#define SMOOTHING 0.8F
#define LEAST_DECIBELS (-100)
#define MOST_DECIBELS (-30)

enum {
    STEP_SAMPLES = GF_ANALYSER_RATE / 60,
    /* After so many steps, the loudest tone is 1% of the quietest level. */
    STEPS = 64,
    /* Frames at 24 or 25 a second fall on 2 or 5 interleaved series of steps.
     */
    SERIES = 5,
};

#define KISS_FUNCTIONS(X) X(kiss_fftr_alloc) X(kiss_fftr)

typedef struct {
    KISS_FUNCTIONS(GF_SYMBOL_MEMBER)
} kiss_fft_library;

typedef struct {
    int64_t end; /* of its window; 0 if it is not filled */
    float magnitudes[GF_ANALYSER_BINS];
} transform;

struct gf_analyser {
    gf_audio *audio;
    gf_ear ear;
    kiss_fft_library kiss;
    kiss_fftr_cfg plan;
    float window[GF_ANALYSER_WINDOW];
    transform recent[SERIES][STEPS];
};

gf_analyser *gf_analyser_create(gf_audio *audio, gf_ear ear, gf_span origin,
                                gf_diags *diags)
{
#define ROW(function) GF_SYMBOL_ROW(kiss_fft_library, function)
    static const gf_symbol symbols[] = {KISS_FUNCTIONS(ROW)};
    static const gf_library_desc library = {
        "libkissfft-float.so.131", "the spectrum of a sound",
        "libkissfft-float131", symbols, GF_COUNT(symbols)};
    kiss_fft_library kiss;
    if (!gf_library_open(&library, &kiss, origin, diags))
        return NULL;
    gf_analyser *analyser = gf_memory_require(calloc(1, sizeof *analyser));
    analyser->audio = audio;
    analyser->ear = ear;
    analyser->kiss = kiss;
    analyser->plan = gf_memory_require(
        kiss.kiss_fftr_alloc(GF_ANALYSER_WINDOW, 0, NULL, NULL));
    /* Blackman's, with the transform's division by its size. */
    for (int i = 0; i < GF_ANALYSER_WINDOW; i++) {
        const double angle = 2 * M_PI * i / GF_ANALYSER_WINDOW;
        analyser->window[i] =
            (float)((0.42 - 0.5 * cos(angle) + 0.08 * cos(2 * angle)) /
                    GF_ANALYSER_WINDOW);
    }
    return analyser;
}

void gf_analyser_destroy(gf_analyser *analyser)
{
    if (analyser)
        free(analyser->plan);
    free(analyser);
}

static const transform *transform_at(gf_analyser *analyser, int64_t end,
                                     gf_diags *diags)
{
    const int64_t series =
        (end % STEP_SAMPLES * SERIES + STEP_SAMPLES / 4) / STEP_SAMPLES;
    transform *slot =
        &analyser->recent[series % SERIES][end / STEP_SAMPLES % STEPS];
    if (slot->end == end)
        return slot;
    gf_sample samples[GF_ANALYSER_WINDOW];
    if (!gf_audio_read(analyser->audio, end - GF_ANALYSER_WINDOW,
                       GF_ANALYSER_WINDOW, samples, diags))
        return NULL;
    float windowed[GF_ANALYSER_WINDOW];
    for (int i = 0; i < GF_ANALYSER_WINDOW; i++)
        windowed[i] =
            gf_sample_heard(samples[i], analyser->ear) * analyser->window[i];
    kiss_fft_cpx bins[GF_ANALYSER_BINS + 1];
    analyser->kiss.kiss_fftr(analyser->plan, windowed, bins);
    for (int i = 0; i < GF_ANALYSER_BINS; i++)
        slot->magnitudes[i] =
            sqrtf(bins[i].r * bins[i].r + bins[i].i * bins[i].i);
    slot->end = end;
    return slot;
}

bool gf_analyser_spectrum(gf_analyser *analyser, int64_t end,
                          float levels[GF_ANALYSER_BINS], gf_diags *diags)
{
    float smoothed[GF_ANALYSER_BINS] = {0};
    for (int64_t back = STEPS - 1; back >= 0; back--) {
        if (end <= back * STEP_SAMPLES)
            continue;
        const transform *step =
            transform_at(analyser, end - back * STEP_SAMPLES, diags);
        if (!step)
            return false;
        for (int i = 0; i < GF_ANALYSER_BINS; i++)
            smoothed[i] =
                SMOOTHING * smoothed[i] + (1 - SMOOTHING) * step->magnitudes[i];
    }
    for (int i = 0; i < GF_ANALYSER_BINS; i++) {
        const double level =
            (20 * log10((double)smoothed[i]) - LEAST_DECIBELS) /
            (MOST_DECIBELS - LEAST_DECIBELS);
        levels[i] = (float)fmin(fmax(level, 0), 1);
    }
    return true;
}
