/* panel.h: a picture that is painted on the CPU, as quads that fill the unit
 * square. There is one, unless the picture is larger than a texture may be. */
#ifndef GF_WORLD_TEXT_PANEL_H
#define GF_WORLD_TEXT_PANEL_H

#include "world/drawable.h"

/* Start with only `arena` set, which must last as long as the world. */
typedef struct {
    gf_arena *arena;
    gf_image image;
    float gain; /* the red, green and blue of the vertices */
    gf_geometry *parts;
    gf_base_texture *textures; /* one for each part */
    size_t part_count, capacity;
    uint64_t revision;
} gf_panel;

/* Leaves a transparent RGBA8 image, which the driver will be given anew. */
bool gf_panel_reset(gf_panel *panel, int width, int height, float gain,
                    gf_span origin, gf_diags *diags);

void gf_panel_clear(gf_panel *panel);

#endif
