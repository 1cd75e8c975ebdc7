#include "output/sheets/grid.h"

#include "output/jobs/one_file.h"

#include <math.h>
#include <string.h>

enum { GAP = 4, LABEL_GAP = 1, FOOT = GF_LABEL_HEIGHT + 2 * LABEL_GAP };

bool gf_grid_allows(size_t cell_count, gf_diags *diags)
{
    return cell_count <= GF_MAX_SHEET_CELLS ||
           GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                   "a sheet of %zu cells is over the limit of %d", cell_count,
                   GF_MAX_SHEET_CELLS);
}

int gf_grid_columns(size_t cell_count)
{
    return cell_count <= 4 ? (int)cell_count
                           : (int)ceil(sqrt((double)cell_count));
}

int gf_grid_room(int columns)
{
    return (GF_SHEET_WIDTH - GAP) / columns - GAP;
}

static bool read_font(gf_grid *grid, gf_diags *diags)
{
    const bool read = gf_labeller_open(&grid->labeller, &grid->inputs, diags);
    for (size_t i = 0; i < grid->inputs.files.count; i++) {
        const char *path = grid->inputs.files.items[i].path;
        gf_job_send(grid->job, &(gf_event){.kind = GF_EVENT_READ}, path);
        gf_write_guard_add_input(grid->job->guard, path);
    }
    return read;
}

bool gf_grid_create(gf_grid *grid, const gf_job *job, size_t cell_count,
                    int columns, gf_size cell_size, gf_diags *diags)
{
    static const uint8_t grey[4] = {32, 32, 32, 255};
    *grid = (gf_grid){job, columns, .cell_size = cell_size};
    gf_image *image = &grid->image;
    const int rows = ((int)cell_count + columns - 1) / columns;
    if (!gf_grid_allows(cell_count, diags) || !read_font(grid, diags) ||
        !gf_image_create(image, GAP + columns * (cell_size.width + GAP),
                         GAP + rows * (cell_size.height + FOOT), GF_PIXEL_RGBA8,
                         GF_NOWHERE, diags))
        return false;
    image->opaque = true;
    for (int y = 0; y < image->height; y++) {
        for (size_t x = 0; x < (size_t)image->width; x++)
            memcpy(gf_image_row(image, y) + 4 * x, grey, 4);
    }
    return true;
}

/* The cell with its foot, as a view. */
static gf_image cell_of(const gf_grid *grid, size_t cell)
{
    const gf_size size = grid->cell_size;
    const int left = GAP + (int)cell % grid->columns * (size.width + GAP);
    const int top = GAP + (int)cell / grid->columns * (size.height + FOOT);
    return (gf_image){size.width, size.height + FOOT,
                      .top_row =
                          gf_image_row(&grid->image, top) + 4 * (size_t)left,
                      .stride_bytes = grid->image.stride_bytes};
}

bool gf_grid_paste(gf_grid *grid, size_t cell, const gf_image *picture,
                   const char *label, gf_diags *diags)
{
    gf_image view = cell_of(grid, cell);
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *row = gf_image_row(picture, y);
        memcpy(gf_image_row(&view, y), row, 4 * (size_t)picture->width);
        for (size_t x = 0; x < (size_t)picture->width; x++)
            grid->image.opaque &= row[4 * x + 3] == UINT8_MAX;
    }
    return gf_labeller_draw(&grid->labeller, label, &view, 0,
                            picture->height + LABEL_GAP, view.width, diags);
}

bool gf_grid_cross_out(gf_grid *grid, size_t cell, const char *label,
                       gf_diags *diags)
{
    static const uint8_t stripes[2][4] = {{72, 16, 16, 255},
                                          {128, 24, 24, 255}};
    gf_image view = cell_of(grid, cell);
    const int height = grid->cell_size.height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < view.width; x++)
            memcpy(gf_image_row(&view, y) + 4 * (size_t)x,
                   stripes[(x + y) / 16 % 2], 4);
    }
    const char *word = "failed";
    const int width = gf_labeller_width(&grid->labeller, word);
    return (width > view.width || height < GF_LABEL_HEIGHT ||
            gf_labeller_draw(&grid->labeller, word, &view,
                             (view.width - width) / 2,
                             (height - GF_LABEL_HEIGHT) / 2, width, diags)) &&
           gf_labeller_draw(&grid->labeller, label, &view, 0,
                            height + LABEL_GAP, view.width, diags);
}

bool gf_grid_write(const gf_grid *grid, gf_diags *diags)
{
    gf_worker_rest(grid->job->worker);
    return gf_one_file_write_sheet(grid->job, &grid->image, diags);
}

void gf_grid_clear(gf_grid *grid)
{
    gf_image_clear(&grid->image);
    gf_labeller_clear(&grid->labeller);
    gf_inputs_clear(&grid->inputs);
}
