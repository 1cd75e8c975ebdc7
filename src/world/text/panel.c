#include "world/text/panel.h"

#include "world/meshes/geometry.h"

#include <string.h>

/* With a texel of its neighbours on each side for filtering, a piece is within
 * the 16384 that OpenGL 4 promises. */
enum { PIECE_SIDE = 16000 };

/* Along one axis: the texels that a piece shows, and those that it holds. */
typedef struct {
    int shown[2], held[2];
} span;

static span span_of(int piece, int side)
{
    const int start = piece * PIECE_SIDE;
    const int end = side - start > PIECE_SIDE ? start + PIECE_SIDE : side;
    return (span){{start, end}, {start - (start > 0), end + (end < side)}};
}

static double fraction_held(span along, int end)
{
    return (double)(along.shown[end] - along.held[0]) /
           (along.held[1] - along.held[0]);
}

static bool make_piece(gf_panel *panel, size_t index, span across, span down,
                       gf_span origin, gf_diags *diags)
{
    const gf_image *whole = &panel->image;
    panel->textures[index] = (gf_base_texture){
        .image = {across.held[1] - across.held[0], down.held[1] - down.held[0],
                  .top_row = gf_image_row(whole, down.held[0]) +
                             4 * (size_t)across.held[0],
                  .stride_bytes = whole->stride_bytes},
        .clamped = true,
        .revision = panel->revision};
    gf_geometry *quad = &panel->parts[index];
    quad->vertex_count = quad->index_count = 0;
    if (!gf_geometry_reserve(quad, 4, 6, origin, diags))
        return false;
    for (int corner = 0; corner < 4; corner++) {
        const int x = corner % 2, y = 1 - corner / 2;
        const vec3s position = {
            {(float)across.shown[x] / (float)whole->width,
             1 - (float)down.shown[y] / (float)whole->height, 0}};
        gf_vertex *vertex = gf_geometry_add_vertex(
            quad, position, (vec3s){{0, 0, 1}}, fraction_held(across, x),
            1 - fraction_held(down, y));
        vertex->color[0] = vertex->color[1] = vertex->color[2] = panel->gain;
    }
    gf_geometry_add_grid(quad, 2, 2);
    quad->texture = &panel->textures[index];
    quad->revision = panel->revision;
    return true;
}

static void clear_parts(gf_panel *panel)
{
    for (size_t i = 0; i < panel->capacity; i++)
        gf_geometry_clear(&panel->parts[i]);
}

bool gf_panel_reset(gf_panel *panel, int width, int height, float gain,
                    gf_span origin, gf_diags *diags)
{
    gf_image *image = &panel->image;
    if (image->width != width || image->height != height) {
        gf_image_clear(image);
        if (!gf_image_create(image, width, height, GF_PIXEL_RGBA8, origin,
                             diags))
            return false;
        gf_image_flip(image); /* OpenGL takes the bottom row first */
    }
    memset(image->storage, 0, 4 * (size_t)width * (size_t)height);
    panel->gain = gain;
    panel->revision++;

    const int columns = (width - 1) / PIECE_SIDE + 1;
    const int count = columns * ((height - 1) / PIECE_SIDE + 1);
    panel->part_count = (size_t)count;
    /* The driver's copies are found by address, so none is used twice. */
    if (panel->part_count > panel->capacity) {
        clear_parts(panel);
        panel->capacity = panel->part_count;
        panel->parts = GF_NEW_ARRAY(panel->arena, gf_geometry, panel->capacity);
        panel->textures =
            GF_NEW_ARRAY(panel->arena, gf_base_texture, panel->capacity);
    }
    bool made = true;
    for (int i = 0; made && i < count; i++)
        made = make_piece(panel, (size_t)i, span_of(i % columns, width),
                          span_of(i / columns, height), origin, diags);
    return made;
}

void gf_panel_clear(gf_panel *panel)
{
    clear_parts(panel);
    gf_image_clear(&panel->image);
    *panel = (gf_panel){0};
}
