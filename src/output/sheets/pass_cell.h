/* pass_cell.h: the cells of the sheet that shows every pass of one frame. */
#ifndef GF_OUTPUT_SHEETS_PASS_CELL_H
#define GF_OUTPUT_SHEETS_PASS_CELL_H

#include "render/data_view.h"

/* Every target and depth, with the picture last. Call it before drawing. */
gf_attachments gf_pass_cells_list(gf_scene *scene);

/* Creates an RGBA8 picture that fits `room`, which the caller clears either
 * way. The caption lasts as long as the scene. */
bool gf_pass_cell_draw(gf_renderer *renderer, gf_attachment attachment,
                       gf_size room, gf_image *cell, const char **caption,
                       gf_diags *diags);

#endif
