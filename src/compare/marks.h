/* marks.h: the picture of the differences. Each call does nothing if none is
 * wanted. */
#ifndef GF_COMPARE_MARKS_H
#define GF_COMPARE_MARKS_H

#include "compare/band.h"

typedef enum {
    GF_MARK_SLIGHT,    /* blue: differs, by too little to count */
    GF_MARK_TOLERATED, /* yellow: differs plainly, as edges may */
    GF_MARK_WRONG,     /* red */
} gf_mark;

/* Paints a band dim and grey, with each pixel that differs as slight. */
void gf_marks_begin(const gf_pair *pair, int top);

void gf_marks_set(const gf_pair *pair, int x, int y, gf_mark mark);

/* Paints a row's errors, from 0 to 1, on a scale from purple to pale yellow. */
void gf_marks_heat(const gf_pair *pair, int x, int y, const float *errors,
                   int count);

/* Turns RGBA8 or RGBA16 pixels into a red RGBA8 row, for a change of size. */
void gf_marks_redden(const gf_image *row, uint8_t *marks);

#endif
