#include "compare/marks.h"

#include <string.h>

typedef union {
    uint8_t channels[4];
    uint32_t pixel;
} color;

static const color mark_colors[] = {
    [GF_MARK_SLIGHT] = {{40, 110, 255, 255}},
    [GF_MARK_TOLERATED] = {{255, 210, 0, 255}},
    [GF_MARK_WRONG] = {{255, 30, 30, 255}},
};

bool gf_marks_create(gf_pair *pair, int width, int height, gf_diags *diags)
{
    if (!gf_image_create(&pair->marks, width, height, GF_PIXEL_RGBA8,
                         GF_NOWHERE, diags))
        return false;
    pair->marks.opaque = true;
    const color black = {{0, 0, 0, 255}};
    for (int y = pair->height; y < height; y++) { /* where neither picture is */
        for (int x = pair->width; x < width; x++)
            ((uint32_t *)gf_image_row(&pair->marks, y))[x] = black.pixel;
    }
    return true;
}

/* Green stands in for brightness. Few levels make a small file. */
GF_INLINE void begin_row(const uint32_t *restrict expected,
                         const uint32_t *restrict actual, size_t count,
                         uint32_t *restrict marks)
{
    const int green_shift = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 8 : 16;
    const color grey = {{4, 4, 4, 0}}, black = {{16, 16, 16, 255}};
    for (size_t x = 0; x < count; x++) {
        const uint32_t level = (expected[x] >> green_shift & 255) / 16;
        marks[x] = expected[x] == actual[x] ? black.pixel + level * grey.pixel
                                            : mark_colors[GF_MARK_SLIGHT].pixel;
    }
}

GF_AVX2 static void begin_row_avx2(const uint32_t *expected,
                                   const uint32_t *actual, size_t count,
                                   uint32_t *marks)
{
    begin_row(expected, actual, count, marks);
}

void gf_marks_begin(const gf_pair *pair, int top)
{
    const int bottom = GF_MIN(top + GF_BAND_ROWS, pair->height);
    for (int y = top; pair->marks.top_row && y < bottom; y++) {
        const uint32_t *expected =
            (uint32_t *)gf_pair_row(pair, GF_EXPECTED, y);
        const uint32_t *actual = (uint32_t *)gf_pair_row(pair, GF_ACTUAL, y);
        uint32_t *marks = (uint32_t *)gf_image_row(&pair->marks, y);
        if (pair->cpu & GF_CPU_AVX2)
            begin_row_avx2(expected, actual, (size_t)pair->width, marks);
        else
            begin_row(expected, actual, (size_t)pair->width, marks);
    }
}

void gf_marks_set(const gf_pair *pair, int x, int y, gf_mark mark)
{
    if (pair->marks.top_row)
        ((uint32_t *)gf_image_row(&pair->marks, y))[x] =
            mark_colors[mark].pixel;
}

void gf_marks_heat(const gf_pair *pair, int x, int y, const float *errors,
                   int count)
{
    enum { STEPS = 64 }; /* from one stop to the next */
    static const int stops[][3] = {{40, 20, 100},
                                   {130, 36, 130},
                                   {220, 70, 100},
                                   {254, 160, 110},
                                   {252, 252, 190}};
    if (!pair->marks.top_row)
        return;
    uint8_t *pixel = gf_image_row(&pair->marks, y) + (ptrdiff_t)4 * x;
    for (int i = 0; i < count; i++, pixel += 4) {
        const int heat = (int)(255 * GF_MIN(errors[i], 1));
        const int *from = stops[GF_MAX(heat, 0) / STEPS],
                  *to = stops[GF_MAX(heat, 0) / STEPS + 1];
        for (int c = 0; heat > 0 && c < 3; c++)
            pixel[c] =
                (uint8_t)(from[c] + (to[c] - from[c]) * (heat % STEPS) / STEPS);
    }
}

static void redden(const gf_image *image, int x, int y, uint8_t *mark)
{
    const uint8_t *row = gf_image_row(image, y);
    const int green = image->format == GF_PIXEL_RGBA16
                          ? ((const uint16_t *)row)[4 * x + 1] >> 8
                          : row[4 * x + 1];
    const uint8_t shade = (uint8_t)(green / 16 * 4);
    memcpy(mark,
           (const uint8_t[]){(uint8_t)(135 + 2 * shade), shade, shade, 255}, 4);
}

void gf_marks_unpaired(const gf_pair *pair, const gf_image *image)
{
    for (int y = 0; pair->marks.top_row && y < image->height; y++) {
        for (int x = y < pair->height ? pair->width : 0; x < image->width; x++)
            redden(image, x, y,
                   gf_image_row(&pair->marks, y) + (ptrdiff_t)4 * x);
    }
}
