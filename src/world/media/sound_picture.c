#include "world/media/sound_picture.h"

#include "media/analyser.h"
#include "scene/values/sound.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ANALYSER_WIDTH = 512, LEAST_WAVE_SAMPLES = 512 };

struct gf_sound_picture {
    const gf_texture *texture;
    gf_audio *audio;
    int channels;
    gf_analyser *analysers[2]; /* one for each channel of a spectrum */
    gf_sample samples[GF_MAX_SIDE];
};

gf_sound_picture *gf_sound_picture_open(const gf_scene *scene,
                                        const gf_texture *texture,
                                        gf_diags *diags)
{
    const gf_media *media = NULL;
    if (!gf_texture_find_sound(scene, texture, &media, diags))
        return NULL;
    const gf_span origin = texture->label.span;
    const bool mixed = texture->listen == GF_LISTEN_ANALYSER;
    gf_sound_picture *picture = gf_memory_require(calloc(1, sizeof *picture));
    picture->texture = texture;
    picture->audio = gf_audio_open(media, GF_ANALYSER_RATE, origin);
    picture->channels = mixed || (media && media->audio.channels == 1) ? 1 : 2;
    for (int i = 0; texture->listen != GF_LISTEN_WAVE && i < picture->channels;
         i++) {
        picture->analysers[i] = gf_analyser_create(
            picture->audio, mixed ? GF_EAR_BOTH : (gf_ear)i, origin, diags);
        if (!picture->analysers[i]) {
            gf_sound_picture_close(picture);
            return NULL;
        }
    }
    return picture;
}

void gf_sound_picture_close(gf_sound_picture *picture)
{
    if (!picture)
        return;
    for (size_t i = 0; i < GF_COUNT(picture->analysers); i++)
        gf_analyser_destroy(picture->analysers[i]);
    gf_audio_close(picture->audio);
    free(picture);
}

size_t gf_sound_picture_index_at(double seconds)
{
    /* Frames that fall half way must all round the same way. */
    return (size_t)(fmax(seconds, 0) * GF_ANALYSER_RATE + 0.501);
}

static void put_byte(const gf_image *image, int x, int y, double value)
{
    const uint8_t pixel[4] = {(uint8_t)fmin(fmax(value, 0), 255), 0, 0, 255};
    memcpy(gf_image_row(image, y) + (size_t)x * sizeof pixel, pixel,
           sizeof pixel);
}

/* Shadertoy keeps the start of getByteFrequencyData() at v = 0, and the start
 * of getByteTimeDomainData() above it. */
static bool draw_analyser(gf_sound_picture *picture, int64_t end,
                          const gf_image *image, gf_diags *diags)
{
    float levels[GF_ANALYSER_BINS];
    if (!gf_analyser_spectrum(picture->analysers[0], end, levels, diags) ||
        !gf_audio_read(picture->audio, end - GF_ANALYSER_WINDOW, ANALYSER_WIDTH,
                       picture->samples, diags))
        return false;
    for (int x = 0; x < ANALYSER_WIDTH; x++) {
        put_byte(image, x, 1, 255.0 * levels[x]);
        put_byte(image, x, 0,
                 128 *
                     (1.0 + gf_sample_heard(picture->samples[x], GF_EAR_BOTH)));
    }
    return true;
}

/* The first channel is at v = 0. */
static void put_grey(const gf_image *image, int x, int channel, double value)
{
    const uint16_t grey = (uint16_t)lround(fmin(fmax(value, 0), 1) * 65535);
    const uint16_t pixel[4] = {grey, grey, grey, 65535};
    memcpy(gf_image_row(image, image->height - 1 - channel) +
               (size_t)x * sizeof pixel,
           pixel, sizeof pixel);
}

static bool draw_wave(gf_sound_picture *picture, int64_t end,
                      const gf_image *image, gf_diags *diags)
{
    const int width = image->width;
    const int count = width > LEAST_WAVE_SAMPLES ? width : LEAST_WAVE_SAMPLES;
    if (!gf_audio_read(picture->audio, end - count, (size_t)count,
                       picture->samples, diags))
        return false;
    for (int channel = 0; channel < picture->channels; channel++) {
        for (int x = 0; x < width; x++)
            put_grey(image, x, channel,
                     0.5 + 0.5 * picture->samples[x * count / width]
                                     .channels[channel]);
    }
    return true;
}

/* A column shows the loudest of its bins, so that a tone is as high in any. */
static bool draw_spectrum(gf_sound_picture *picture, int64_t end,
                          const gf_image *image, gf_diags *diags)
{
    for (int channel = 0; channel < picture->channels; channel++) {
        float levels[GF_ANALYSER_BINS];
        if (!gf_analyser_spectrum(picture->analysers[channel], end, levels,
                                  diags))
            return false;
        for (int x = 0; x < image->width; x++) {
            int bin = x * GF_ANALYSER_BINS / image->width;
            float loudest = levels[bin];
            for (; bin < (x + 1) * GF_ANALYSER_BINS / image->width; bin++)
                loudest = fmaxf(loudest, levels[bin]);
            put_grey(image, x, channel, loudest);
        }
    }
    return true;
}

bool gf_sound_picture_draw(gf_sound_picture *picture, size_t index,
                           gf_image *image, gf_diags *diags)
{
    const gf_texture *texture = picture->texture;
    const gf_span origin = texture->label.span;
    if (texture->listen == GF_LISTEN_ANALYSER)
        return gf_image_create(image, ANALYSER_WIDTH, 2, GF_PIXEL_RGBA8, origin,
                               diags) &&
               draw_analyser(picture, (int64_t)index, image, diags);
    return gf_image_create(image, texture->samples, picture->channels,
                           GF_PIXEL_RGBA16, origin, diags) &&
           (texture->listen == GF_LISTEN_WAVE ? draw_wave : draw_spectrum)(
               picture, (int64_t)index, image, diags);
}
