/* sheet.h: a contact sheet: labelled cells in one PNG, that show a scene over
 * time, over a parameter's values, or pass by pass. */
#ifndef GF_OUTPUT_SHEETS_SHEET_H
#define GF_OUTPUT_SHEETS_SHEET_H

#include "output/sheets/grid.h"

/* Reads "NAME=A,B,C". A comma within brackets or quotes is part of a value. */
bool gf_sheet_add_sweep(gf_arena *arena, const char *text,
                        gf_sheet_options *options, gf_diags *diags);

/* Draws frame `frame->number` into a new RGBA8 image, which the caller clears
 * either way. */
bool gf_sheet_draw_frame(gf_scene_source *scene_source, gf_frame *frame,
                         gf_diags *diags);

bool gf_sheet_write(const gf_job *job, gf_diags *diags);

#endif
