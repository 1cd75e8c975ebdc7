/* tile.h: drawing a pass that is larger than the driver allows. */
#ifndef GF_GL_TILE_H
#define GF_GL_TILE_H

#include "gl/device.h"
#include "scene/passes/tile.h"

/* The width or height of the largest target that can be drawn whole. */
int gf_gl_max_side(gf_gl *gl);

/* Gives the program in use its place, if it was emitted as `tiled`. NULL does
 * nothing. */
void gf_gl_set_tile(gf_gl *gl, const gf_tile *tile);

#endif
