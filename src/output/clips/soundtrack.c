#include "output/clips/soundtrack.h"

#include "media/audio.h"
#include "media/still.h"
#include "scene/values/sound.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

enum { BLOCK_SAMPLES = 4096 };

static bool add_listened(gf_arena *arena, gf_soundtrack *track,
                         const gf_scene *scene, gf_sound_placement placement,
                         gf_diags *diags)
{
    const size_t first = track->parts.count;
    for (size_t i = 0; i < scene->textures.count; i++) {
        const gf_texture *texture = &scene->textures.items[i];
        const gf_media *media = NULL;
        if (gf_texture_listens(texture) &&
            !gf_texture_find_sound(scene, texture, &media, diags))
            return false;
        /* A wave and a spectrum may show one file. */
        for (size_t k = first; media && k < track->parts.count; k++) {
            if (gf_file_is_same(track->parts.items[k].media->path, media->path))
                media = NULL;
        }
        if (media)
            *GF_PUSH(arena, &track->parts) =
                (gf_sound_part){media, texture->file.span, placement};
    }
    return true;
}

static bool add_if_heard(gf_arena *arena, gf_soundtrack *track,
                         const gf_scene *scene, gf_file_ref file,
                         gf_sound_placement placement, gf_diags *diags)
{
    if (!file.path || !gf_media_takes(file.path))
        return true;
    const gf_media *media =
        gf_media_probe(scene->inputs, file.path, file.span, diags);
    if (media && media->audio.channels)
        *GF_PUSH(arena, &track->parts) =
            (gf_sound_part){media, file.span, placement};
    return media != NULL;
}

bool gf_soundtrack_add(gf_arena *arena, gf_soundtrack *track,
                       const gf_scene *scene, gf_sound_placement placement,
                       gf_diags *diags)
{
    if (gf_label_has(&scene->label, "sound"))
        return add_if_heard(arena, track, scene, scene->sound, placement,
                            diags);
    const size_t before = track->parts.count;
    bool good = add_listened(arena, track, scene, placement, diags);
    for (size_t i = 0;
         good && track->parts.count == before && i < scene->textures.count; i++)
        good = add_if_heard(arena, track, scene, scene->textures.items[i].file,
                            placement, diags);
    return good;
}

uint64_t gf_soundtrack_hash(const gf_soundtrack *track)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < track->parts.count; i++) {
        const gf_sound_part *part = &track->parts.items[i];
        hash = XXH3_64bits_withSeed(
            &part->placement, sizeof part->placement,
            hash ^ gf_input_hash(&(gf_input){.path = part->media->path}));
    }
    for (size_t i = 0; track->parts.count && i < track->frames->count; i++) {
        const double seconds =
            gf_rate_seconds(track->fps, track->frames->items[i]);
        hash = XXH3_64bits_withSeed(&seconds, sizeof seconds, hash);
    }
    return hash;
}

static int64_t samples_in(double seconds)
{
    return llround(seconds * GF_SOUNDTRACK_RATE);
}

/* Sounds that overlap are seldom alike, so a fade keeps their power even. */
static float gain_at(const gf_sound_placement *placement, double seconds)
{
    double power = 1;
    if (placement->fade_in_seconds > 0)
        power = fmin(power, seconds / placement->fade_in_seconds);
    if (placement->fade_out_seconds > 0 && placement->seconds > 0)
        power = fmin(power, (placement->seconds - seconds) /
                                placement->fade_out_seconds);
    return (float)sqrt(fmax(power, 0));
}

/* Adds a part to the block that starts at sample `first`. Its decoder is open
 * only while it is heard. */
static bool mix_part(const gf_sound_part *part, gf_audio **audio, int64_t first,
                     int64_t count, gf_sample *block, gf_diags *diags)
{
    const gf_sound_placement *placement = &part->placement;
    const int64_t start = samples_in(placement->start_seconds);
    const int64_t end =
        placement->seconds > 0
            ? samples_in(placement->start_seconds + placement->seconds)
            : INT64_MAX;
    const int64_t low = first > start ? first : start;
    const int64_t high = first + count < end ? first + count : end;
    if (low >= high) {
        gf_audio_close(*audio);
        *audio = NULL;
        return true;
    }
    if (!*audio)
        *audio = gf_audio_open(part->media, GF_SOUNDTRACK_RATE, part->origin);
    gf_sample samples[BLOCK_SAMPLES];
    if (!gf_audio_read(*audio,
                       low - start + samples_in(placement->from_seconds),
                       (size_t)(high - low), samples, diags))
        return false;
    for (int64_t at = low; at < high; at++) {
        const float gain =
            gain_at(placement, (double)(at - start) / GF_SOUNDTRACK_RATE);
        for (int side = 0; side < 2; side++)
            block[at - first].channels[side] +=
                gain * samples[at - low].channels[side];
    }
    return true;
}

static bool write_block(const gf_soundtrack *track, gf_audio **decoders,
                        int64_t first, int64_t count,
                        const gf_atomic_file *file, gf_diags *diags)
{
    gf_sample block[BLOCK_SAMPLES] = {0};
    for (size_t i = 0; i < track->parts.count; i++) {
        if (!mix_part(&track->parts.items[i], &decoders[i], first, count, block,
                      diags))
            return false;
    }
    int16_t words[BLOCK_SAMPLES * 2];
    for (int64_t i = 0; i < count * 2; i++) {
        const long word = lrintf(block[i / 2].channels[i % 2] * 32768);
        words[i] = (int16_t)(word < INT16_MIN   ? INT16_MIN
                             : word > INT16_MAX ? INT16_MAX
                                                : word);
    }
    if (gf_file_write_all(file->fd, words, (size_t)count * 2 * sizeof *words))
        return true;
    gf_error_errno(diags, GF_NOWHERE, "write the sound of", file->path);
    return false;
}

/* How far the scene's time is ahead of the clip's at a frame, in samples. */
static double lead_at(const gf_soundtrack *track, gf_rate clip_fps,
                      size_t index)
{
    return (gf_rate_seconds(track->fps, track->frames->items[index]) -
            gf_rate_seconds(clip_fps, (double)index)) *
           GF_SOUNDTRACK_RATE;
}

bool gf_soundtrack_write(const gf_soundtrack *track, gf_rate clip_fps,
                         const gf_atomic_file *file, gf_diags *diags)
{
    gf_arena arena = {0};
    gf_audio **decoders = GF_NEW_ARRAY(&arena, gf_audio *, track->parts.count);
    bool good = true;
    int64_t at = 0;
    /* A run of frames that keeps pace with the clip is one stretch of sound. */
    for (size_t first = 0, next = 0; next < track->frames->count;
         first = next) {
        const double lead = lead_at(track, clip_fps, first);
        while (next < track->frames->count &&
               fabs(lead_at(track, clip_fps, next) - lead) < 1)
            next++;
        const int64_t end = samples_in(gf_rate_seconds(clip_fps, (double)next));
        while (good && at < end) {
            const int64_t count =
                end - at < BLOCK_SAMPLES ? end - at : BLOCK_SAMPLES;
            good = write_block(track, decoders, at + llround(lead), count, file,
                               diags);
            at += count;
        }
    }
    for (size_t i = 0; i < track->parts.count; i++)
        gf_audio_close(decoders[i]);
    gf_arena_clear(&arena);
    return good;
}
