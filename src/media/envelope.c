#include "media/envelope.h"

#include "media/analyser.h"
#include "media/tune.h"

#include <math.h>

enum {
    BLOCKS_A_SECOND = 100,
    BLOCK_SAMPLES = GF_ANALYSER_RATE / BLOCKS_A_SECOND,
    WINDOW_BLOCKS = 4,
};

struct gf_envelope {
    GF_LIST(float) powers; /* the mean square of each block */
    double period_blocks;
};

static const gf_envelope *measure(gf_arena *arena, const gf_media *media,
                                  gf_span origin, gf_diags *diags)
{
    gf_envelope *envelope = GF_NEW(arena, gf_envelope);
    gf_audio *audio = gf_audio_open(media, GF_ANALYSER_RATE, origin);
    double period = GF_TUNE_SECONDS * GF_ANALYSER_RATE;
    bool read = true;
    for (int64_t at = 0; read && (double)at < period; at += BLOCK_SAMPLES) {
        gf_sample samples[BLOCK_SAMPLES];
        read = gf_audio_read(audio, at, BLOCK_SAMPLES, samples, diags);
        double sum = 0;
        for (size_t i = 0; read && i < BLOCK_SAMPLES; i++) {
            const float *pair = samples[i].channels;
            sum += pair[0] * pair[0] + pair[1] * pair[1];
        }
        *GF_PUSH(arena, &envelope->powers) = (float)(sum / 2 / BLOCK_SAMPLES);
        period = media ? gf_audio_period(audio) : period;
    }
    envelope->period_blocks = period / BLOCK_SAMPLES;
    gf_audio_close(audio);
    return read ? envelope : NULL;
}

const gf_envelope *gf_envelope_measure(gf_inputs *inputs, const gf_media *media,
                                       gf_span origin, gf_diags *diags)
{
    if (!media)
        return measure(&inputs->arena, NULL, origin, diags);
    gf_input *input = gf_inputs_note(inputs, media->path);
    if (!input->envelope)
        input->envelope = measure(&inputs->arena, media, origin, diags);
    return input->envelope;
}

/* The mean square from one block's time up to `at`, as if each block were even.
 */
static double block_before(const gf_envelope *envelope, double at)
{
    if (at <= 0)
        return 0;
    const double place = fmod(at, envelope->period_blocks);
    const size_t count = envelope->powers.count, index = (size_t)place % count;
    const float *powers = envelope->powers.items;
    const double earlier = at < 1 ? 0 : powers[(index + count - 1) % count];
    const double part = place - floor(place);
    return powers[index] * part + earlier * (1 - part);
}

double gf_envelope_level(const gf_envelope *envelope, double seconds)
{
    /* The block that holds `seconds` would give away what is still to come. */
    double sum = 0;
    for (int back = 1; back <= WINDOW_BLOCKS; back++)
        sum += block_before(envelope, seconds * BLOCKS_A_SECOND - back);
    return sqrt(sum / WINDOW_BLOCKS);
}
