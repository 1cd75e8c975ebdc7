/* grid.h: the picture of a sheet: cells of one size, each with a label. */
#ifndef GF_OUTPUT_SHEETS_GRID_H
#define GF_OUTPUT_SHEETS_GRID_H

#include "output/jobs/job.h"
#include "world/text/label.h"

enum { GF_MAX_SHEET_CELLS = 1000, GF_SHEET_WIDTH = 1600 };

/* Start from zero. */
typedef struct {
    const gf_job *job;
    int columns; /* zero until it is created */
    gf_size cell_size;
    gf_image image;
    gf_inputs inputs;
    gf_labeller labeller;
} gf_grid;

bool gf_grid_allows(size_t cell_count, gf_diags *diags);

/* The columns of a roughly square grid. */
int gf_grid_columns(size_t cell_count);

/* The widest cell that keeps a sheet within GF_SHEET_WIDTH. */
int gf_grid_room(int columns);

/* Also reads the font, and tells the job's supervisor and guard of it. */
bool gf_grid_create(gf_grid *grid, const gf_job *job, size_t cell_count,
                    int columns, gf_size cell_size, gf_diags *diags);

/* `picture` is RGBA8, and no larger than a cell. */
bool gf_grid_paste(gf_grid *grid, size_t cell, const gf_image *picture,
                   const char *label, gf_diags *diags);

/* Marks a cell that could not be drawn. */
bool gf_grid_cross_out(gf_grid *grid, size_t cell, const char *label,
                       gf_diags *diags);

/* Writes the job's destination, which its guard has checked. */
bool gf_grid_write(const gf_grid *grid, gf_diags *diags);

void gf_grid_clear(gf_grid *grid);

#endif
