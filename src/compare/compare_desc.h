/* compare_desc.h: how two pictures are to be compared. */
#ifndef GF_COMPARE_COMPARE_DESC_H
#define GF_COMPARE_COMPARE_DESC_H

#include "base/cpu.h"
#include "image/metric.h"
#include "image/png_write.h"

/* Pixels, from the top left. */
typedef struct {
    int x, y, width, height;
} gf_region;

typedef struct {
    gf_metric metric;
    /* Negative selects the metric's default. drift: a factor on every limit.
     * exact: the levels by which a channel may differ. pixelmatch: its colour
     * distance, 0 to 1. flip: the highest mean. ssim: the lowest mean. */
    double threshold;
    /* For metrics that count pixels: how many may differ. */
    gf_pixel_limit allowed_pixels;
    /* The actual picture is turned upside down first. Positions, in `ignored`
     * and in the verdict, are those of the expected one. */
    bool flip;
    bool ignore_alpha; /* both count as opaque, with their colours as stored */
    const gf_region *ignored;
    size_t ignored_count;
    /* Optional: the renderer with which this process drew the actual picture.
     */
    const char *renderer;
    /* Drift then excuses no outlier. gf_compare sets it when the two pictures
     * have the same provenance. */
    bool same_driver;
    const gf_png_note *diff_notes; /* for the picture of differences */
    size_t diff_note_count;
    int threads;       /* zero is one; the verdict does not depend on it */
    gf_cpu unused_cpu; /* features to do without, for tests */
} gf_compare_desc;

static inline bool gf_compare_ignores(const gf_compare_desc *desc, int x, int y)
{
    for (size_t i = 0; i < desc->ignored_count; i++) {
        const gf_region *r = &desc->ignored[i];
        if (x >= r->x && x - r->x < r->width && y >= r->y &&
            y - r->y < r->height)
            return true;
    }
    return false;
}

/* A file, or pixels. With both, `image` is compared. */
typedef struct {
    const char *path;
    const gf_image *image;
} gf_picture;

#endif
