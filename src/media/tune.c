#include "media/tune.h"

#include "base/random.h"

#include <math.h>

/* A tone with overtones, which fill the spectrum as an instrument's would. */
static double note(double hertz, double seconds, double decay)
{
    const double phase = 2 * M_PI * hertz * seconds;
    return exp(-decay * seconds) * sin(phase + 1.5 * sin(phase));
}

gf_sample gf_tune_sample(int64_t position, int samples_a_second)
{
    static const double melody_hertz[] = {440.00, 659.26, 523.25, 783.99,
                                          880.00, 659.26, 587.33, 523.25};
    static const double bass_hertz[] = {110.00, 110.00, 87.31, 98.00};
    position %= (int64_t)GF_TUNE_SECONDS * samples_a_second;
    const double seconds = (double)position / samples_a_second;
    const double beat = fmod(seconds, 0.5), half_beat = fmod(seconds, 0.25);

    const double drum =
        exp(-12 * beat) * sin(2 * M_PI * (50 * beat - 3 * exp(-30 * beat)));
    const double cymbal = (0.15 + exp(-30 * half_beat)) *
                          (2 * gf_random_unit(0, (uint64_t)position) - 1);
    const double bass = note(bass_hertz[(int)(seconds * 2)], beat, 3);
    const double melody = note(melody_hertz[(int)(seconds * 4)], half_beat, 8);
    const double middle = 0.4 * drum + 0.15 * bass;
    return (gf_sample){{(float)(middle + 0.2 * melody + 0.08 * cymbal),
                        (float)(middle + 0.12 * melody + 0.12 * cymbal)}};
}
