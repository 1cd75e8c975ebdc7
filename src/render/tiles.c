#include "render/tiles.h"

#include "gl/tile.h"
#include "render/data_view.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The frame is cut into cells. A tile is a cell and a margin, which lets points
 * and lines reach into the cell from outside it. Tiles stay within the frame,
 * so that its edges clip as they would have. */
typedef struct {
    gf_compound compound;
    gf_gl *gl;
    gf_renderer_desc desc;
    gf_scene scene; /* a copy, whose large passes have the size of a tile */
    gf_renderer *renderer;
    gf_size cell;
    int margin, columns, rows;
    gf_tile tile;
    gf_moment moment;
    int drawn; /* the cell that the targets hold; or -1 */
    gf_fault fault;
    gf_arena arena;
} tiling;

/* Pixels from the top left. */
typedef struct {
    int x, y;
} point;

static int max_side(gf_gl *gl, const gf_renderer_desc *desc)
{
    return desc->max_side ? desc->max_side : gf_gl_max_side(gl);
}

/* Far below the limit, which saves memory and costs no time. */
static gf_size cell_size(gf_gl *gl, const gf_renderer_desc *desc)
{
    const int side = MIN(max_side(gl, desc), 16384) / 16 * 2;
    return (gf_size){2 * side, side};
}

bool gf_tiles_are_needed(gf_gl *gl, const gf_renderer_desc *desc, gf_size size)
{
    return MAX(size.width, size.height) > max_side(gl, desc);
}

int gf_tiles_band_rows(gf_gl *gl, const gf_renderer_desc *desc, gf_size size)
{
    return gf_tiles_are_needed(gl, desc, size)
               ? MIN(size.height, cell_size(gl, desc).height)
               : size.height;
}

bool gf_tiles_refuse(gf_gl *gl, const gf_renderer_desc *desc, gf_size size,
                     gf_span span, const char *reason, gf_diags *diags)
{
    gf_error(diags, GF_DIAG_LIMIT, span,
             "%dx%d is over this driver's limit of %d pixels a side, and the "
             "scene cannot be drawn in tiles: %s",
             size.width, size.height, max_side(gl, desc), reason);
    gf_hint(diags, "lower the size or --supersample; a pass with a `size` of "
                   "its own, within the limit, is drawn whole");
    return false;
}

static bool refuse(tiling *self, gf_span span, const char *what, size_t pass,
                   const char *why, gf_diags *diags)
{
    return gf_tiles_refuse(
        self->gl, &self->desc, self->tile.whole, span,
        gf_arena_format(&self->arena, "%s '%s'%s", what,
                        self->scene.passes.items[pass].label.name, why),
        diags);
}

static bool is_tiled(const tiling *self, size_t pass)
{
    return self->scene.passes.items[pass].tile != NULL;
}

static bool check_pass(tiling *self, size_t index, gf_diags *diags)
{
    const gf_pass *pass = &self->scene.passes.items[index];
    const gf_span span = pass->label.span;
    const bool tiled = is_tiled(self, index);
    if (tiled && (pass->cube || (pass->draws.count &&
                                 pass->draws.items->kind == GF_DRAW_COMPUTE)))
        return refuse(self, span, "the pass", index,
                      pass->cube ? " is a cube map" : " is a compute pass",
                      diags);
    if (!tiled && gf_tiles_are_needed(self->gl, &self->desc, pass->size))
        return refuse(self, span, "the pass", index,
                      " is too large as well, and not of the frame's size",
                      diags);
    if ((pass->clear_kind == GF_CLEAR_PASS &&
         is_tiled(self, pass->clear_pass) != tiled) ||
        (pass->depth_from.name &&
         is_tiled(self, pass->depth_from.index) != tiled))
        return refuse(self, span, "the pass", index,
                      " starts from one of another size", diags);
    return true;
}

/* What a shader reads and writes is known once it is compiled. */
static bool check_accesses(tiling *self, size_t index, gf_diags *diags)
{
    const gf_executor *executor = gf_renderer_executor(self->renderer);
    const gf_pass *pass = &self->scene.passes.items[index];
    const gf_pass_plan *plan = executor->render_targets[index].plan;
    if (pass->tile && (plan->history || plan->written_buffers.count))
        return refuse(self, pass->label.span, "the pass", index,
                      plan->history ? " is kept from one frame to the next"
                                    : " writes to a buffer",
                      diags);
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_uniform_bindings *bindings =
            &executor->programs.calls[index][d].bindings;
        for (size_t b = 0; b < bindings->list.count; b++) {
            const gf_uniform_binding *binding = &bindings->list.items[b];
            const gf_image_ref *image = gf_uniform_binding_image(binding);
            if (image &&
                (image->kind == GF_IMAGE_PASS ||
                 image->kind == GF_IMAGE_PASS_DEPTH) &&
                is_tiled(self, image->index))
                return refuse(self, binding->value->value_span,
                              "a shader may read any pixel of the pass",
                              image->index, "", diags);
        }
    }
    return true;
}

static bool check_all(tiling *self, bool (*check)(tiling *, size_t, gf_diags *),
                      gf_diags *diags)
{
    for (size_t i = 0; i < self->scene.passes.count; i++) {
        if (!check(self, i, diags))
            return false;
    }
    return true;
}

static point cell_corner(const tiling *self, int cell)
{
    return (point){cell % self->columns * self->cell.width,
                   cell / self->columns * self->cell.height};
}

static point tile_corner(const tiling *self)
{
    const gf_tile *tile = &self->tile;
    return (point){tile->left,
                   tile->whole.height - tile->size.height - tile->bottom};
}

static bool draw_tile(tiling *self, int cell, gf_diags *diags)
{
    if (self->drawn == cell)
        return true;
    gf_tile *tile = &self->tile;
    const point corner = cell_corner(self, cell);
    const int below = tile->whole.height - tile->size.height;
    tile->left = MIN(MAX(corner.x - self->margin, 0),
                     tile->whole.width - tile->size.width);
    tile->bottom = below - MIN(MAX(corner.y - self->margin, 0), below);
    const bool drawn = gf_renderer_draw(self->renderer, self->moment, diags);
    self->drawn = drawn ? cell : -1;
    const gf_fault *fault = gf_renderer_fault(self->renderer);
    if (fault && !self->compound.fault) {
        self->fault = *fault;
        if (is_tiled(self, fault->pass)) {
            self->fault.x += tile_corner(self).x;
            self->fault.y += tile_corner(self).y;
        }
        self->compound.fault = &self->fault;
    }
    return drawn;
}

static bool draw(gf_compound *compound, gf_moment moment, gf_diags *diags)
{
    tiling *self = (tiling *)compound;
    const gf_render_checks *checks = &self->desc.checks;
    self->moment = moment;
    self->drawn = -1;
    int cell =
        checks->undefined || checks->coverage ? self->columns * self->rows : 1;
    bool drawn = true;
    while (drawn && cell-- > 0)
        drawn = draw_tile(self, cell, diags);
    return drawn;
}

/* `image` starts at row `top` of the frame. */
static void paste(const tiling *self, const gf_image *tile, int top,
                  gf_image *image)
{
    const point cell = cell_corner(self, self->drawn), at = tile_corner(self);
    const size_t bytes = gf_pixel_bytes(image->format);
    const int width = MIN(self->cell.width, image->width - cell.x);
    const int end = MIN(cell.y + self->cell.height, top + image->height);
    for (int y = MAX(cell.y, top); y < end; y++)
        memcpy(gf_image_row(image, y - top) + (size_t)cell.x * bytes,
               gf_image_row(tile, y - at.y) + (size_t)(cell.x - at.x) * bytes,
               (size_t)width * bytes);
    image->opaque = tile->opaque;
    image->premultiplied = tile->premultiplied;
}

static bool read_rows(gf_compound *compound, size_t pass, int top,
                      gf_image *image, gf_diags *diags)
{
    tiling *self = (tiling *)compound;
    if (!is_tiled(self, pass))
        return gf_renderer_read(self->renderer, pass, image, diags);
    const int first = top / self->cell.height * self->columns;
    const int end =
        ((top + image->height - 1) / self->cell.height + 1) * self->columns;
    gf_image tile = {0};
    bool read =
        gf_image_create(&tile, self->tile.size.width, self->tile.size.height,
                        image->format, GF_NOWHERE, diags);
    for (int cell = first; read && cell < end; cell++) {
        read = draw_tile(self, cell, diags) &&
               gf_renderer_read(self->renderer, pass, &tile, diags);
        if (read)
            paste(self, &tile, top, image);
    }
    gf_image_clear(&tile);
    return read;
}

static bool read_data(gf_compound *compound, gf_attachment attachment, int face,
                      gf_image *values, gf_diags *diags)
{
    tiling *self = (tiling *)compound;
    if (!is_tiled(self, attachment.pass))
        return gf_data_read(self->renderer, attachment, face, values, diags);
    *values = (gf_image){0};
    bool read =
        gf_image_create(values, self->tile.whole.width, self->tile.whole.height,
                        GF_PIXEL_RGBA32F, GF_NOWHERE, diags);
    for (int cell = 0; read && cell < self->columns * self->rows; cell++) {
        gf_image tile = {0};
        read = draw_tile(self, cell, diags) &&
               gf_data_read(self->renderer, attachment, face, &tile, diags);
        if (read)
            paste(self, &tile, 0, values);
        gf_image_clear(&tile);
    }
    return read;
}

static bool find_bad_pixel(gf_compound *compound, gf_bad_pixel *pixel,
                           gf_diags *diags)
{
    tiling *self = (tiling *)compound;
    bool floats = false;
    for (size_t i = 0; i < self->scene.passes.count; i++) {
        const gf_pass *pass = &self->scene.passes.items[i];
        for (size_t t = 0; pass->tile && t < pass->target_count; t++)
            floats |= gf_format_is_float(pass->targets[t].format);
    }
    *pixel = (gf_bad_pixel){0};
    const int count = floats ? self->columns * self->rows : 1;
    for (int cell = 0; !pixel->found && cell < count; cell++) {
        if (!draw_tile(self, cell, diags) ||
            !gf_renderer_find_bad_pixel(self->renderer, pixel, diags))
            return false;
    }
    if (pixel->found && is_tiled(self, pixel->pass)) {
        pixel->x += tile_corner(self).x;
        pixel->y += tile_corner(self).y;
    }
    return true;
}

static bool trace(gf_compound *compound, size_t pass, int x, int y,
                  gf_trace *steps, gf_diags *diags)
{
    tiling *self = (tiling *)compound;
    if (is_tiled(self, pass)) {
        if (!draw_tile(self,
                       y / self->cell.height * self->columns +
                           x / self->cell.width,
                       diags))
            return false;
        x -= tile_corner(self).x;
        y -= tile_corner(self).y;
    }
    return gf_renderer_trace(self->renderer, pass, x, y, steps, diags);
}

static void destroy(gf_compound *compound)
{
    tiling *self = (tiling *)compound;
    gf_renderer_destroy(self->renderer);
    gf_arena_clear(&self->arena);
    free(self);
}

static bool dry_run(gf_compound *compound, gf_diags *diags)
{
    return gf_renderer_dry_run(((tiling *)compound)->renderer, diags);
}

static gf_coverage_points coverage(gf_compound *compound)
{
    return gf_renderer_coverage(((tiling *)compound)->renderer);
}

static gf_render_profile profile(gf_compound *compound)
{
    return gf_renderer_profile(((tiling *)compound)->renderer);
}

static bool draws_only_screens(const gf_scene *scene)
{
    for (size_t p = 0; p < scene->passes.count; p++) {
        const gf_pass *pass = &scene->passes.items[p];
        for (size_t d = 0; d < pass->draws.count; d++) {
            const gf_draw *draw = &pass->draws.items[d];
            if (draw->kind != GF_DRAW_SCREEN || draw->vertex.count ||
                draw->geometry.count)
                return false;
        }
    }
    return true;
}

/* Derivatives come from blocks of 2 by 2 pixels, so a tile must lie an even
 * distance from both ends. */
static int tile_side(int whole, int cell, int margin)
{
    return MIN(whole, cell + 2 * margin + whole % 2);
}

static void lay_out(tiling *self, const gf_scene *scene)
{
    /* Half of the largest point that llvmpipe draws, and that GPUs do. */
    const int reach = gf_gl_describe(self->gl)->software
                          ? 128
                          : gf_gl_max_side(self->gl) / 16;
    const gf_size whole = scene->size, cell = cell_size(self->gl, &self->desc);
    self->cell = cell;
    self->margin = draws_only_screens(scene) ? 0 : reach;
    self->columns = (whole.width + cell.width - 1) / cell.width;
    self->rows = (whole.height + cell.height - 1) / cell.height;
    self->tile = (gf_tile){
        whole, .size = {tile_side(whole.width, cell.width, self->margin),
                        tile_side(whole.height, cell.height, self->margin)}};
    self->scene.passes.items =
        GF_NEW_ARRAY(&self->arena, gf_pass, scene->passes.count);
    for (size_t i = 0; i < scene->passes.count; i++) {
        gf_pass *pass = &self->scene.passes.items[i];
        *pass = scene->passes.items[i];
        if (gf_pass_has_size(pass, whole)) {
            pass->size = self->tile.size;
            pass->tile = &self->tile;
        }
    }
}

gf_compound *gf_tiles_create(gf_gl *gl, const gf_scene *scene,
                             const gf_renderer_desc *desc, gf_diags *diags)
{
    tiling *self = gf_memory_require(malloc(sizeof *self));
    *self = (tiling){{destroy, dry_run, draw, NULL, read_rows, read_data,
                      find_bad_pixel, trace, coverage, profile, NULL},
                     gl,
                     *desc,
                     *scene,
                     .drawn = -1};
    lay_out(self, scene);
    if (check_all(self, check_pass, diags))
        self->renderer = gf_renderer_create(gl, &self->scene, desc, diags);
    if (self->renderer && check_all(self, check_accesses, diags))
        return &self->compound;
    destroy(&self->compound);
    return NULL;
}
