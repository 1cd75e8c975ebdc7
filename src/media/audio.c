#include "media/audio.h"

#include "media/ffmpeg.h"
#include "media/tune.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SAMPLES = 1 << 12, RING_SAMPLES = 1 << 18 };

struct gf_audio {
    const gf_media *media;
    int rate;
    gf_span origin;
    double period;
    gf_ffmpeg ffmpeg;
    int64_t decoded; /* so many samples; the ring has the last of them */
    bool ended;
    gf_sample *ring;
    /* The end of the sound, from when it last repeated. A reader that looks
     * back across the join so need not decode all of it again. */
    gf_sample *tail;
    int64_t tail_start, tail_end;
};

gf_audio *gf_audio_open(const gf_media *media, int samples_a_second,
                        gf_span origin)
{
    gf_audio *audio = gf_memory_require(malloc(sizeof *audio));
    const bool with_video = media && media->video.frame_count;
    *audio = (gf_audio){
        media,
        samples_a_second,
        origin,
        .period = with_video ? fmax(media->video.seconds * samples_a_second, 1)
                             : INFINITY,
        .ring = gf_memory_require(calloc(RING_SAMPLES, sizeof(gf_sample))),
        .tail = gf_memory_require(calloc(RING_SAMPLES, sizeof(gf_sample)))};
    return audio;
}

void gf_audio_close(gf_audio *audio)
{
    if (!audio)
        return;
    gf_ffmpeg_stop(&audio->ffmpeg);
    free(audio->ring);
    free(audio->tail);
    free(audio);
}

double gf_audio_period(const gf_audio *audio)
{
    return audio->period;
}

/* The resampler follows the timestamps: it fills a late start and any gap with
 * silence, so that sound stays in step with its video. ffmpeg's own mix of mono
 * to stereo would lose 3 dB. */
static bool restart(gf_audio *audio, gf_diags *diags)
{
    gf_sample *spare = audio->tail;
    audio->tail = audio->ring;
    audio->ring = spare;
    audio->tail_start = audio->decoded - RING_SAMPLES + BLOCK_SAMPLES;
    audio->tail_end = audio->decoded;
    audio->decoded = 0;
    audio->ended = false;

    const gf_media *media = audio->media;
    gf_arena arena = {0};
    const char *clock = media->video.frame_count
                            ? gf_arena_format(&arena, "PTS-(%.6f)/TB",
                                              media->audio.origin_seconds)
                            : "N/SR/TB";
    const char *options = gf_arena_format(
        &arena,
        "-map 0:%d -af asetpts=%s,%saresample=%d:async=1:first_pts=0:"
        "min_hard_comp=0.015:rematrix_maxval=1,"
        "aformat=sample_fmts=flt:channel_layouts=stereo -f f32le "
        "-flush_packets 0 pipe:1",
        media->audio.index, clock,
        media->audio.channels == 1 ? "pan=stereo|c0=c0|c1=c0," : "",
        audio->rate);
    const bool started =
        gf_ffmpeg_start(&audio->ffmpeg,
                        &(gf_ffmpeg_desc){false, media->path, audio->origin,
                                          "-copyts", .output_options = options},
                        diags);
    gf_arena_clear(&arena);
    return started;
}

static bool decode_block(gf_audio *audio, gf_diags *diags)
{
    gf_sample *block = audio->ring + audio->decoded % RING_SAMPLES;
    const ssize_t got = gf_ffmpeg_read(&audio->ffmpeg, block,
                                       BLOCK_SAMPLES * sizeof *block, diags);
    if (got < 0)
        return false;
    const size_t count = (size_t)got / sizeof *block;
    for (size_t i = 0; i < 2 * count; i++) {
        float *value = &block[i / 2].channels[i % 2];
        *value =
            fabsf(*value) < 1e6F ? *value : 0; /* a float file may hold NaN */
    }
    audio->decoded += (int64_t)count;
    audio->ended = count < BLOCK_SAMPLES;
    if (!audio->ended)
        return gf_ffmpeg_check(&audio->ffmpeg, diags);
    if (isinf(audio->period))
        audio->period = fmax((double)audio->decoded, 1);
    return gf_ffmpeg_finish(&audio->ffmpeg, diags);
}

/* Copies samples from `position` of the file, and returns how many: at most
 * `count`, or 0 if it has first decoded some. Returns -1 on failure. */
static int64_t copy_some(gf_audio *audio, int64_t position, int64_t count,
                         gf_sample *samples, gf_diags *diags)
{
    const gf_sample *ring = audio->ring;
    int64_t end = audio->decoded;
    if (position >= audio->tail_start && position < audio->tail_end) {
        ring = audio->tail;
        end = audio->tail_end;
    } else if (!audio->ffmpeg.process.name || position < end - RING_SAMPLES) {
        return restart(audio, diags) ? 0 : -1;
    } else if (position >= end && !audio->ended) {
        return decode_block(audio, diags) ? 0 : -1;
    } else if (position >= end) {
        memset(samples, 0, (size_t)count * sizeof *samples);
        return count;
    }
    count = count < end - position ? count : end - position;
    for (int64_t i = 0; i < count; i++)
        samples[i] = ring[(position + i) % RING_SAMPLES];
    return count;
}

/* Each lap starts at the sample nearest to its true time, so none drifts. */
static void place_in_lap(const gf_audio *audio, int64_t *position,
                         int64_t *count)
{
    if (isinf(audio->period))
        return;
    const double lap = floor(((double)*position + 0.5) / audio->period);
    const int64_t start = (int64_t)ceil(lap * audio->period - 0.5);
    const int64_t end = (int64_t)ceil((lap + 1) * audio->period - 0.5);
    if (*count > end - *position)
        *count = end > *position ? end - *position : 1;
    *position = *position > start ? *position - start : 0;
}

bool gf_audio_read(gf_audio *audio, int64_t first, size_t count,
                   gf_sample *samples, gf_diags *diags)
{
    for (int64_t done = 0; done < (int64_t)count;) {
        int64_t position = first + done, wanted = (int64_t)count - done;
        if (position < 0 || !audio->media) {
            samples[done++] = position < 0
                                  ? (gf_sample){0}
                                  : gf_tune_sample(position, audio->rate);
            continue;
        }
        place_in_lap(audio, &position, &wanted);
        const int64_t got =
            copy_some(audio, position, wanted, samples + done, diags);
        if (got < 0) {
            gf_ffmpeg_stop(&audio->ffmpeg);
            audio->decoded = 0;
            return false;
        }
        done += got;
    }
    return true;
}
