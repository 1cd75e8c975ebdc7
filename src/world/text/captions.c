#include "world/text/captions.h"

#include "scene/passes/caption.h"
#include "world/pose.h"
#include "world/text/paint.h"
#include "world/text/panel.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* Turned text is painted this much finer, and the sampler averages it. */
enum { OVERSAMPLING = 2 };

typedef struct {
    const gf_draw *draw;
    gf_font_stack fonts;
    bool still; /* its baseline stays where it is */

    gf_text words; /* what `layout` was made from */
    double wrap;
    gf_layout layout;

    gf_paint_desc painted;
    bool stale; /* the layout is newer than the panel */
    gf_glyph_cache glyphs;
    gf_panel panel;
} caption;

struct gf_captions {
    gf_fonts fonts;
    void *by_draw; /* a tsearch() tree */
    gf_text words;
    gf_arena arena;
};

static int compare_draws(const void *a, const void *b)
{
    const uintptr_t x = (uintptr_t)((const caption *)a)->draw;
    const uintptr_t y = (uintptr_t)((const caption *)b)->draw;
    return (x > y) - (x < y);
}

static void free_caption(void *item)
{
    caption *self = item;
    gf_text_clear(&self->words);
    gf_layout_clear(&self->layout);
    gf_glyph_cache_clear(&self->glyphs);
    gf_panel_clear(&self->panel);
    free(self);
}

static bool lay_out(caption *self, const char *words, double wrap,
                    gf_diags *diags)
{
    if (self->words.bytes && wrap == self->wrap &&
        gf_text_equals(words, self->words.bytes))
        return true;
    const gf_caption *desc = &self->draw->caption;
    gf_text_clear(&self->words);
    if (!gf_layout_make(&self->layout,
                        &(gf_layout_desc){words, self->fonts, wrap,
                                          desc->line_spacing, desc->align,
                                          .origin = desc->text.span},
                        diags))
        return false;
    gf_text_add(&self->words, words);
    self->wrap = wrap;
    self->stale = true;
    return true;
}

static bool add_caption(gf_captions *captions, const gf_scene *scene,
                        const gf_draw *draw, gf_diags *diags)
{
    const gf_caption *desc = &draw->caption;
    caption *self = gf_memory_require(calloc(1, sizeof *self));
    self->draw = draw;
    self->panel.arena = &captions->arena;
    self->still = gf_numbers_are_constant(desc->at, 2) &&
                  gf_numbers_are_constant(&desc->height, 1) &&
                  !gf_pose_placement_moves(scene, &draw->placement);
    (void)gf_memory_require(tsearch(self, &captions->by_draw, compare_draws));
    /* A missing glyph is found now, and not when the text comes into view. */
    captions->words.length = 0;
    for (size_t i = 0; i < desc->text.pieces.count; i++)
        gf_text_format(&captions->words, "%s%s", i ? "0123456789" : "",
                       desc->text.pieces.items[i].words);
    return gf_fonts_open(&captions->fonts, scene->inputs, desc->font,
                         desc->text.span, &self->fonts, diags) &&
           lay_out(self, captions->words.bytes, 0, diags);
}

gf_captions *gf_captions_create(const gf_scene *scene, gf_diags *diags)
{
    gf_captions *captions = gf_memory_require(calloc(1, sizeof *captions));
    bool made = true;
    for (size_t p = 0; p < scene->passes.count; p++) {
        const gf_pass *pass = &scene->passes.items[p];
        for (size_t d = 0; made && d < pass->draws.count; d++)
            made = pass->draws.items[d].kind != GF_DRAW_TEXT ||
                   add_caption(captions, scene, &pass->draws.items[d], diags);
    }
    if (made)
        return captions;
    gf_captions_destroy(captions);
    return NULL;
}

void gf_captions_destroy(gf_captions *captions)
{
    if (!captions)
        return;
    tdestroy(captions->by_draw, free_caption);
    gf_fonts_clear(&captions->fonts);
    gf_text_clear(&captions->words);
    gf_arena_clear(&captions->arena);
    free(captions);
}

/* How texels lie on the pass's pixels. In both, y runs down. */
typedef struct {
    double origin[2];  /* the pixel position of texel position (0, 0) */
    double axes[2][2]; /* one texel rightwards and downwards, in pixels */
    double anchor[2];  /* the texel position of `at` */
    double zoom;       /* texels to a pixel of text that is not scaled */
    bool aligned;      /* texels are pixels */
} texel_grid;

/* As with a sprite, the placement moves by fractions of the pass, but turns in
 * pixels. */
static texel_grid find_grid(mat4 placement, const double at[2], gf_size size)
{
    const double xx = placement[0][0], xy = placement[0][1];
    const double yx = placement[1][0], yy = placement[1][1];
    texel_grid grid = {.origin = {(at[0] + placement[3][0]) * size.width,
                                  (1 - at[1] - placement[3][1]) * size.height},
                       .aligned = xx > 0 && xx == yy && xy == 0 && yx == 0};
    grid.zoom =
        grid.aligned
            ? xx
            : OVERSAMPLING * sqrt(fmax(xx * xx + xy * xy, yx * yx + yy * yy));
    const double axes[2][2] = {{xx, -xy}, {-yx, yy}};
    for (int i = 0; i < 2; i++) {
        for (int j = 0; grid.zoom > 0 && j < 2; j++)
            grid.axes[i][j] = axes[i][j] / grid.zoom;
        if (grid.aligned)
            grid.anchor[i] = grid.origin[i] - floor(grid.origin[i]);
        grid.origin[i] -= grid.anchor[i];
    }
    return grid;
}

/* Shrinks bounds in texels to what the pass shows; to nothing if the text is
 * seen edge on. */
static void crop(const texel_grid *grid, gf_size size, double bounds[4])
{
    const double(*axes)[2] = grid->axes;
    const double determinant =
        axes[0][0] * axes[1][1] - axes[0][1] * axes[1][0];
    double seen[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; fabs(determinant) > 1e-9 && corner < 4; corner++) {
        const double x = (corner & 1) * size.width - grid->origin[0];
        const double y = (corner >> 1) * size.height - grid->origin[1];
        const double texel[2] = {x * axes[1][1] - y * axes[1][0],
                                 y * axes[0][0] - x * axes[0][1]};
        for (int i = 0; i < 2; i++) {
            seen[i] = fmin(seen[i], texel[i] / determinant);
            seen[2 + i] = fmax(seen[2 + i], texel[i] / determinant);
        }
    }
    for (int i = 0; i < 2; i++) {
        bounds[i] = fmax(bounds[i], seen[i]);
        bounds[2 + i] = fmin(bounds[2 + i], seen[2 + i]);
    }
}

static bool describe(const caption *self, const texel_grid *grid,
                     double line_height, double seconds, gf_paint_desc *paint,
                     gf_diags *diags)
{
    const gf_caption *desc = &self->draw->caption;
    const gf_layout *layout = &self->layout;
    const double across[] = {[GF_ALIGN_CENTER] = layout->width / 2,
                             [GF_ALIGN_RIGHT] = layout->width};
    const double down[] = {[GF_VALIGN_BOTTOM] = layout->height,
                           [GF_VALIGN_MIDDLE] = layout->height / 2,
                           [GF_VALIGN_BASELINE] = layout->first_baseline};
    memset(paint, 0, sizeof *paint); /* it is compared by its bytes */
    paint->line_height = line_height;
    paint->corner[0] = grid->anchor[0] - across[desc->align] * line_height;
    paint->corner[1] = grid->anchor[1] - down[desc->valign] * line_height;
    paint->snap = self->still && grid->aligned;
    if (desc->outline.label.node)
        paint->outline_width = desc->outline.width * line_height;
    if (desc->box.label.node) {
        paint->box_padding[0] = desc->box.padding[0] * line_height;
        paint->box_padding[1] = desc->box.padding[1] * line_height;
        paint->box_radius = desc->box.radius * line_height;
    }
    return gf_numbers_at(desc->fill, 3, seconds, paint->fill, diags) &&
           gf_numbers_at(desc->outline.color, 4, seconds, paint->outline_color,
                         diags) &&
           (!desc->box.label.node || gf_numbers_at(desc->box.color, 4, seconds,
                                                   paint->box_color, diags));
}

/* Texels stop at 1, so the vertices carry what is brighter. Returns their
 * share. */
static float share_brightness(gf_paint_desc *paint)
{
    double *colors[] = {paint->fill, paint->outline_color, paint->box_color};
    double gain = 1;
    for (size_t i = 0; i < 3 * GF_COUNT(colors); i++)
        gain = fmax(gain, colors[i / 3][i % 3]);
    for (size_t i = 0; i < 3 * GF_COUNT(colors); i++)
        colors[i / 3][i % 3] /= gain;
    return (float)gain;
}

static bool repaint(caption *self, gf_paint_desc *paint, const double bounds[4],
                    gf_diags *diags)
{
    gf_panel *panel = &self->panel;
    const int width = (int)fmin(bounds[2] - bounds[0], INT32_MAX);
    const int height = (int)fmin(bounds[3] - bounds[1], INT32_MAX);
    const float gain = share_brightness(paint);
    if (!self->stale && panel->image.width == width &&
        panel->image.height == height && panel->gain == gain &&
        memcmp((const char *)paint, (const char *)&self->painted,
               sizeof *paint) == 0)
        return true;
    memcpy(&self->painted, paint, sizeof *paint);
    const gf_span origin = self->draw->label.span;
    self->stale = !gf_panel_reset(panel, width, height, gain, origin, diags) ||
                  !gf_paint(&self->layout, paint, &self->glyphs, &panel->image,
                            origin, diags);
    return !self->stale;
}

/* Takes the unit square to the clip space of these texels. */
static void place_quad(const texel_grid *grid, const double bounds[4],
                       gf_size size, mat4 model)
{
    const double to_clip[2] = {2.0 / size.width, -2.0 / size.height};
    for (int i = 0; i < 2; i++) {
        const double right = grid->axes[0][i], down = grid->axes[1][i];
        model[0][i] = (float)(to_clip[i] * right * (bounds[2] - bounds[0]));
        model[1][i] = (float)(to_clip[i] * down * (bounds[1] - bounds[3]));
        model[3][i] =
            (float)(to_clip[i] * (grid->origin[i] + right * bounds[0] +
                                  down * bounds[3]) +
                    (i ? 1 : -1));
        model[i][2] = 0;
    }
    model[3][2] *= -1;
}

bool gf_captions_drawable(gf_captions *captions, const gf_draw *draw,
                          double seconds, gf_size size, gf_drawable *drawable,
                          gf_diags *diags)
{
    caption *self = *(caption **)tfind(&(caption){.draw = draw},
                                       &captions->by_draw, compare_draws);
    const gf_caption *desc = &draw->caption;
    drawable->part_count = 0;
    double at[2], height;
    if (!gf_numbers_at(desc->at, 2, seconds, at, diags) ||
        !gf_numbers_at(&desc->height, 1, seconds, &height, diags) ||
        !gf_template_expand(&desc->text, seconds, &captions->words, diags))
        return false;
    const texel_grid grid = find_grid(drawable->model, at, size);
    const double line_height = height * size.height * grid.zoom;
    if (!(line_height > 0) || !captions->words.length)
        return true;
    /* In this order, the quotient is the same under --supersample. */
    const double wrap = (double)size.width / size.height * desc->wrap / height;
    gf_paint_desc paint;
    if (!lay_out(self, captions->words.bytes, wrap, diags) ||
        !describe(self, &grid, line_height, seconds, &paint, diags))
        return false;

    double bounds[4];
    gf_paint_bounds(&self->layout, &paint, bounds);
    if (!draw->vertex.count) /* which could move any part into view */
        crop(&grid, size, bounds);
    for (int i = 0; i < 2; i++) {
        bounds[i] = floor(bounds[i]);
        bounds[2 + i] = ceil(bounds[2 + i]);
        paint.corner[i] -= bounds[i];
        if (!(bounds[i] < bounds[2 + i]))
            return true;
    }
    if (!repaint(self, &paint, bounds, diags))
        return false;
    drawable->parts = self->panel.parts;
    drawable->part_count = self->panel.part_count;
    place_quad(&grid, bounds, size, drawable->model);
    return true;
}
