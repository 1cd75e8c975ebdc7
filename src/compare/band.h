/* band.h: two pictures of one size, as the metrics see them: a band of rows at
 * a time, with the bands above and below it at hand. Pixels with zero alpha are
 * all zero, and in ignored regions the two are equal. */
#ifndef GF_COMPARE_BAND_H
#define GF_COMPARE_BAND_H

#include "compare/compare_desc.h"
#include "image/vector.h"

enum {
    GF_TILE = 16,
    GF_TILE_PIXELS = GF_TILE * GF_TILE,
    GF_BAND_ROWS = 2 * GF_TILE
};

typedef enum { GF_EXPECTED, GF_ACTUAL } gf_side;

typedef struct {
    const gf_compare_desc *desc;
    gf_cpu cpu;
    int width, height;
    bool ignore_alpha; /* every alpha is raised to its maximum */
    bool opaque;       /* both are */
    /* Rings of rows, padded with zeros to whole tiles. `deep` exists only if a
     * picture has 16 bits; `rings` then holds both rounded to 8. */
    gf_image rings[2], deep[2];
    int tiles_across;
    bool *changed;  /* for each tile, row by row */
    gf_image marks; /* the picture of the differences, if one is wanted */
} gf_pair;

/* A row of 8-bit pixels within GF_BAND_ROWS of the current band. */
static inline uint8_t *gf_pair_row(const gf_pair *pair, gf_side side, int y)
{
    return gf_image_row(&pair->rings[side], y % pair->rings[side].height);
}

static inline uint16_t *gf_pair_deep_row(const gf_pair *pair, gf_side side,
                                         int y)
{
    return (uint16_t *)gf_image_row(&pair->deep[side],
                                    y % pair->deep[side].height);
}

/* Returns the part of `region` that is inside the pictures; it may be empty. */
gf_region gf_pair_clip(const gf_pair *pair, gf_region region);

/* Tells whether any tile within `reach` pixels of `region` has changed. */
bool gf_pair_changed(const gf_pair *pair, gf_region region, int reach);

typedef enum {
    GF_BORDER_CLAMP,  /* the edge pixel repeats */
    GF_BORDER_MIRROR, /* so that no pixel is its own neighbour */
} gf_border;

/* Copies a region, which may reach outside the picture, to packed rows. */
void gf_pair_copy(const gf_pair *pair, gf_side side, gf_region region,
                  gf_border border, uint8_t *pixels);

/* The same with clamped borders, laid over a grey chequerboard, for metrics
 * that know no alpha. No flat colour looks like transparency there. */
void gf_pair_copy_opaque(const gf_pair *pair, gf_side side, gf_region region,
                         uint8_t *pixels);

/* For each pixel of the tile at (x, y), how far apart its most different
 * channel is, out of 65535. Zero outside the pictures. */
void gf_pair_deltas(const gf_pair *pair, int x, int y,
                    uint16_t deltas[GF_TILE_PIXELS]);

#endif
