/* prepass.h: readies a band for the metrics, and notes what differs at all. */
#ifndef GF_COMPARE_PREPASS_H
#define GF_COMPARE_PREPASS_H

#include "compare/band.h"
#include "image/row_reader.h"

/* Zero is nothing found yet. */
typedef struct {
    size_t differing_pixels, ignored_pixels;
    uint64_t squared_errors; /* in 8-bit levels */
    gf_region bounds;
    int largest_delta, worst_x, worst_y; /* out of 65535 */
} gf_prepass;

/* Reads one picture's rows of the band that starts at `top`. Sets `*visible` if
 * any alpha is above zero. */
bool gf_prepass_load(const gf_pair *pair, gf_side side, int top,
                     gf_row_reader *reader, bool *visible, gf_diags *diags);

/* Once both are loaded, equalises ignored regions and fills `pair->changed`.
 */
void gf_prepass_band(const gf_pair *pair, int top, gf_prepass *prepass);

#endif
