#include "output/sheets/pass_cell.h"

#include "output/pipeline/accumulator.h"

#include <math.h>
#include <string.h>

gf_attachments gf_pass_cells_list(gf_scene *scene)
{
    gf_attachments cells = {0};
    const size_t last = scene->passes.count - 1;
    for (size_t i = 0; i <= last; i++)
        gf_attachments_add(scene, i, &cells);
    size_t kept = 0;
    for (size_t i = 0; i < cells.count; i++) {
        const gf_attachment cell = cells.items[i];
        if (cell.pass < last || cell.target || cell.kind == GF_ATTACHMENT_DEPTH)
            cells.items[kept++] = cell;
    }
    cells.items[kept] = (gf_attachment){.pass = last};
    return cells;
}

/* Pixels stay square blocks, so that a small pass looks small. */
static void enlarge(const gf_image *from, gf_image *to)
{
    for (int y = 0; y < to->height; y++) {
        const uint8_t *row = gf_image_row(from, y * from->height / to->height);
        for (size_t x = 0; x < (size_t)to->width; x++)
            memcpy(gf_image_row(to, y) + 4 * x,
                   row + 4 * (x * (size_t)from->width / (size_t)to->width), 4);
    }
}

static bool fit(const gf_image *from, gf_size room, gf_image *to,
                gf_diags *diags)
{
    const double scale = fmin((double)room.width / from->width,
                              (double)room.height / from->height);
    const gf_size size = {(int)fmax(1, round(from->width * scale)),
                          (int)fmax(1, round(from->height * scale))};
    if (scale < 1)
        return gf_accumulator_shrink(from, size, to, diags);
    if (!gf_image_create(to, size.width, size.height, GF_PIXEL_RGBA8,
                         GF_NOWHERE, diags))
        return false;
    enlarge(from, to);
    return true;
}

bool gf_pass_cell_draw(gf_renderer *renderer, gf_attachment attachment,
                       gf_size room, gf_image *cell, const char **caption,
                       gf_diags *diags)
{
    const gf_scene *scene = gf_renderer_executor(renderer)->scene;
    const gf_pass *pass = &scene->passes.items[attachment.pass];
    gf_arena *arena = &scene->inputs->arena;
    gf_data_range range = {.high = 1};
    gf_image whole = {0};
    const bool drawn =
        gf_image_create(&whole, pass->size.width, pass->size.height,
                        GF_PIXEL_RGBA8, pass->label.span, diags) &&
        (attachment.kind == GF_ATTACHMENT_PICTURE
             ? gf_renderer_read(renderer, attachment.pass, &whole, diags)
             : gf_data_picture(renderer, attachment, &whole, &range, diags)) &&
        fit(&whole, room, cell, diags);
    gf_image_clear(&whole);
    *caption = attachment.kind == GF_ATTACHMENT_TARGET && !pass->targets[0].name
                   ? pass->label.name
                   : gf_attachment_name(arena, scene, attachment);
    if (!gf_data_range_is_unit(range))
        *caption = gf_arena_format(arena, "%s: %s", *caption,
                                   gf_data_range_text(arena, range));
    return drawn;
}
