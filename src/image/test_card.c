/* Lengths are in image heights from the top left. No function of libm that may
 * round differently elsewhere is used, since goldens hold these pixels. */
#include "image/test_card.h"

#include "base/random.h"

#include <math.h>

enum { RIDGES = 3, BARS = 8 };

typedef float color __attribute__((vector_size(16)));

typedef struct {
    color zenith, horizon, sun, far_ridge, near_ridge;
} palette;

static const palette palettes[] = {
    {{24, 82, 178},
     {170, 224, 244},
     {255, 246, 200},
     {96, 168, 150},
     {18, 84, 52}},
    {{74, 26, 104},
     {255, 150, 70},
     {255, 232, 130},
     {190, 70, 84},
     {56, 16, 56}},
    {{4, 10, 40}, {30, 150, 150}, {226, 240, 250}, {20, 84, 112}, {4, 20, 44}},
    {{226, 110, 120},
     {255, 232, 176},
     {255, 255, 240},
     {226, 160, 84},
     {130, 60, 30}},
    {{120, 110, 200},
     {250, 214, 232},
     {240, 84, 84},
     {226, 232, 250},
     {84, 110, 170}},
    {{20, 90, 70},
     {214, 232, 110},
     {255, 160, 40},
     {110, 130, 60},
     {40, 40, 24}},
};

typedef struct {
    const palette *colors;
    gf_random_key key;
    unsigned number;
    float aspect, pixel, sun_x, sun_y;
} card;

static float saturate(float value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static color mix(color a, color b, float amount)
{
    return a + (b - a) * saturate(amount);
}

/* Paints a shape from its signed distance, with a smooth edge. */
static color paint(const card *c, color under, color over, float distance)
{
    return mix(under, over, 0.5F - distance / c->pixel);
}

static float ridge_top(const card *c, int ridge, float x)
{
    float top = 0.56F + 0.11F * (float)ridge, height = 0.2F;
    for (int octave = 0; octave < 4; octave++, height *= 0.45F) {
        const gf_random_key key =
            gf_random_bits(c->key, 4 * (uint64_t)ridge + (uint64_t)octave);
        const float at = x * (float)((4 - ridge) << octave);
        const float a = (float)gf_random_unit(key, (uint64_t)at);
        const float b = (float)gf_random_unit(key, (uint64_t)at + 1);
        top += height * (a + (b - a) * (at - floorf(at)) - 0.5F);
    }
    return top;
}

static color sky(const card *c, float x, float y)
{
    const float dx = x - c->sun_x, dy = y - c->sun_y;
    const float distance = sqrtf(dx * dx + dy * dy);
    color shade = mix(c->colors->zenith, c->colors->horizon, y / 0.62F);
    shade = mix(shade, c->colors->sun, 0.55F / (1 + 45 * distance * distance));
    return paint(c, shade, c->colors->sun, distance - 0.11F);
}

/* The last two digits of the card's number, on a grid of 3 by 5 each. */
static bool is_on_number(const card *c, float x, float y)
{
    static const uint16_t digits[] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071111, 075757, 075717};
    const int column = (int)(x * 28) - 2, row = (int)(y * 28) - 2;
    const int count = c->number % 100 < 10 ? 1 : 2;
    if (row < 0 || row >= 5 || column < 0 || column >= 4 * count ||
        column % 4 == 3)
        return false;
    const unsigned digit =
        (column / 4 + 1 < count ? c->number / 10 : c->number) % 10;
    return digits[digit] >> (14 - 3 * row - column % 4) & 1;
}

/* Colour bars over a grey ramp. */
static color chart(float across, float y)
{
    static const color bars[BARS] = {
        {240, 240, 240}, {240, 220, 50}, {50, 210, 220}, {60, 190, 70},
        {210, 60, 200},  {220, 50, 50},  {50, 70, 220},  {16, 16, 16}};
    return y < 0.965F ? bars[(int)(across * BARS) % BARS]
                      : (color){0} + 255 * across;
}

static color shade_pixel(const card *c, const float tops[RIDGES], float x,
                         float y)
{
    if (y > 0.93F)
        return chart(x / c->aspect, y);
    if (is_on_number(c, x, y))
        return (color){255, 255, 255};
    color shade = sky(c, x, y);
    for (int i = 0; i < RIDGES; i++) {
        const color rock = mix(c->colors->far_ridge, c->colors->near_ridge,
                               0.4F * (float)i + y - tops[i]);
        shade = paint(c, shade, rock, tops[i] - y);
    }
    const bool on_grid = (int)(x * 8) != (int)((x + c->pixel) * 8) ||
                         (int)(y * 8) != (int)((y + c->pixel) * 8);
    return mix(shade, (color){255, 255, 255}, on_grid ? 0.14F : 0);
}

void gf_test_card(gf_image *image, int which)
{
    enum { RUN = 64 }; /* columns whose ridges are worked out together */
    card c = {.number = (unsigned)which,
              .colors = &palettes[(unsigned)which % GF_COUNT(palettes)],
              .key = gf_random_bits(0, (unsigned)which),
              .aspect = (float)image->width / (float)image->height,
              .pixel = 1 / (float)image->height};
    c.sun_x = c.aspect * (0.8F - 0.085F * (float)(c.number * 3 % 5));
    c.sun_y = 0.24F + 0.07F * (float)(c.number * 2 % 3);
    for (int left = 0; left < image->width; left += RUN) {
        float tops[RUN][RIDGES];
        for (int i = 0; i < RUN * RIDGES; i++) {
            const int x = left + i / RIDGES;
            tops[i / RIDGES][i % RIDGES] =
                ridge_top(&c, i % RIDGES, ((float)x + 0.5F) * c.pixel);
        }
        for (int y = 0; y < image->height; y++) {
            uint8_t *row = gf_image_row(image, y);
            for (int x = left; x < left + RUN && x < image->width; x++) {
                const color shade =
                    0.5F + shade_pixel(&c, tops[x - left],
                                       ((float)x + 0.5F) * c.pixel,
                                       ((float)y + 0.5F) * c.pixel);
                for (int channel = 0; channel < 4; channel++)
                    row[4 * x + channel] =
                        (uint8_t)(channel == 3 ? 255 : shade[channel]);
            }
        }
    }
    image->opaque = true;
}
