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

/* Asks for one. If the pictures differ in size, it covers both, and the pair is
 * their overlap. */
bool gf_marks_create(gf_pair *pair, int width, int height, gf_diags *diags);

/* Paints a band dim and grey, with each pixel that differs as slight. */
void gf_marks_begin(const gf_pair *pair, int top);

void gf_marks_set(const gf_pair *pair, int x, int y, gf_mark mark);

/* Paints a row's errors, from 0 to 1, on a scale from purple to pale yellow. */
void gf_marks_heat(const gf_pair *pair, int x, int y, const float *errors,
                   int count);

/* Paints in shades of red the part of one picture that the other lacks. */
void gf_marks_unpaired(const gf_pair *pair, const gf_image *image);

#endif
