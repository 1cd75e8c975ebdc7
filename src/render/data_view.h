/* data_view.h: reads any target or depth as numbers, and shows numbers in a
 * range that a person can read. */
#ifndef GF_RENDER_DATA_VIEW_H
#define GF_RENDER_DATA_VIEW_H

#include "render/renderer.h"
#include "scene/passes/attachment.h"

/* Creates an RGBA32F image of what the frame last drawn has stored. Depth is
 * grey and opaque. `face` is that of a cube, else 0. Clear it either way. */
bool gf_data_read(gf_renderer *renderer, gf_attachment attachment, int face,
                  gf_image *values, gf_diags *diags);

/* Reads one pixel of the same, from the top left, with every digit of an
 * integer. */
bool gf_data_read_pixel(gf_renderer *renderer, gf_attachment attachment,
                        int face, const int pixel[2], double values[4],
                        gf_diags *diags);

/* The values that are shown as black and as white. They are round numbers, so
 * that they seldom change between frames, or between drivers. */
typedef struct {
    double low, high;
    bool marks_nan; /* in magenta; else it is black, as in a frame */
} gf_data_range;

/* It shows the integer n as the level n. */
#define GF_DATA_LEVELS ((gf_data_range){.high = 255})

bool gf_data_holds_integers(const gf_scene *scene, gf_attachment attachment);

typedef enum { GF_DATA_COLOR, GF_DATA_ALPHA } gf_data_channels;

gf_data_range gf_data_choose_range(const gf_scene *scene,
                                   gf_attachment attachment,
                                   const gf_image *values,
                                   gf_data_channels channels);

static inline bool gf_data_range_is_unit(gf_data_range range)
{
    return range.low == 0 && range.high == 1;
}

/* As in "-1 to 1". */
const char *gf_data_range_text(gf_arena *arena, gf_data_range range);

/* Fills rows of an RGBA8 or RGBA16 picture, from `top` and from its left edge,
 * with opaque pixels. Alpha is shown in grey. */
void gf_data_show(const gf_image *values, gf_data_channels channels,
                  gf_data_range range, gf_image *picture, int top);

/* For a picture that shows an attachment's integers as levels, from its top
 * left. A pixel whose values that hides gets a colour that is their hash, so
 * that any change to them changes the picture. */
bool gf_data_mark_integers(gf_renderer *renderer, gf_attachment attachment,
                           bool shows_alpha, gf_image *picture,
                           gf_diags *diags);

/* Reads an attachment, and shows its colour in a picture of its size. A picture
 * of floats gets the values themselves. */
bool gf_data_picture(gf_renderer *renderer, gf_attachment attachment,
                     gf_image *picture, gf_data_range *range, gf_diags *diags);

#endif
