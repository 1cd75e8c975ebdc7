/* sheet.h: a contact sheet: labelled cells in one PNG, that show a scene over
 * time, over a parameter's values, or pass by pass. */
#ifndef GF_OUTPUT_SHEETS_SHEET_H
#define GF_OUTPUT_SHEETS_SHEET_H

#include "output/jobs/job.h"

enum { GF_MAX_SHEET_CELLS = 1000 };

/* Reads "NAME=A,B,C". A comma within brackets or quotes is part of a value. */
bool gf_sheet_add_sweep(gf_arena *arena, const char *text,
                        gf_sheet_options *options, gf_diags *diags);

bool gf_sheet_write(const gf_job *job, gf_diags *diags);

#endif
