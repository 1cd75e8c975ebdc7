#include "fixtures.h"

#include <math.h>
#include <stdlib.h>

/* A frame has a white bar for each bit of its number that is set. */
enum { BITS = 12, BAR_WIDTH = NUMBERED_WIDTH / BITS };

void make_numbered(int count, const char *rate, const char *outputs)
{
    FILE *file = fopen("numbered.raw", "wb");
    for (int number = 0; number < count; number++) {
        uint8_t row[NUMBERED_WIDTH];
        for (int x = 0; x < NUMBERED_WIDTH; x++)
            row[x] = number >> (x / BAR_WIDTH) & 1 ? 255 : 0;
        for (int y = 0; y < NUMBERED_HEIGHT; y++)
            fwrite(row, 1, sizeof row, file);
    }
    fclose(file);
    test_expect(0,
                FFMPEG "-f rawvideo -pix_fmt gray -s %dx%d -framerate %s "
                       "-i numbered.raw %s",
                NUMBERED_WIDTH, NUMBERED_HEIGHT, rate, outputs);
}

int number_in(const gf_image *image)
{
    int number = 0;
    for (int bit = 0; bit < BITS; bit++) {
        const int x = image->width * (2 * bit + 1) / (2 * BITS);
        number |= (test_pixel(image, x, image->height / 2)[1] > 128) << bit;
    }
    return number;
}

void write_show(void)
{
    test_write("show.glsl",
               "void mainImage(out vec4 color, vec2 p) {\n"
               "  color = texture(iChannel0, p / iResolution.xy);\n"
               "}\n");
}

void write_tone(const char *path, int rate, double seconds, double hertz,
                double amplitude, double start, double end)
{
    const size_t count = (size_t)llround(seconds * rate);
    int16_t *samples = calloc(count, sizeof *samples);
    for (size_t i = (size_t)llround(start * rate);
         i < count && i < (size_t)llround(end * rate); i++)
        samples[i] = (int16_t)lround(32768 * amplitude *
                                     sin(2 * M_PI * hertz * (double)i / rate));
    const uint32_t bytes = (uint32_t)(count * sizeof *samples);
    /* RIFF, its size, WAVE, fmt, its size, PCM and mono, the rates, and data.
     */
    const uint32_t header[] = {0x46464952, 36 + bytes, 0x45564157, 0x20746d66,
                               16,         0x10001,    rate,       2 * rate,
                               0x100002,   0x61746164, bytes};
    FILE *file = fopen(path, "wb");
    fwrite(header, 1, sizeof header, file);
    fwrite(samples, 1, bytes, file);
    fclose(file);
    free(samples);
}

const gf_media *probe(const char *path)
{
    static gf_inputs inputs;
    gf_diags diags = {0};
    const gf_media *media = gf_media_probe(&inputs, path, GF_NOWHERE, &diags);
    ck_assert_msg(media, "%s", gf_diags_text(test_arena(), &diags));
    return media;
}
