/* bad_pixel.h: where a pass holds a NaN or an infinity. */
#ifndef GF_RENDER_BAD_PIXEL_H
#define GF_RENDER_BAD_PIXEL_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool found;
    bool infinite; /* else NaN */
    size_t pass;
    int x, y; /* from the top left */
} gf_bad_pixel;

#endif
