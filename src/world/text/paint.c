#include "world/text/paint.h"

#include "world/text/libraries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint8_t channels[4]; /* premultiplied */
} ink;

static ink make_ink(const double rgb[3], double alpha)
{
    ink made;
    for (int c = 0; c < 4; c++)
        made.channels[c] =
            (uint8_t)lround(255 * fmin(fmax(c < 3 ? rgb[c] : 1, 0), 1) *
                            fmin(fmax(alpha, 0), 1));
    return made;
}

/* a * b / 255, rounded. */
static inline unsigned multiply(unsigned a, unsigned b)
{
    const unsigned product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

static inline void lay_over(uint8_t *pixel, const uint8_t color[4],
                            unsigned coverage)
{
    const unsigned left = 255 - multiply(color[3], coverage);
    for (int c = 0; c < 4; c++)
        pixel[c] =
            (uint8_t)(multiply(color[c], coverage) + multiply(pixel[c], left));
}

static double snapped(const gf_paint_desc *desc, double at)
{
    return desc->snap ? floor(at + 0.5) : at;
}

static void find_box(const gf_layout *layout, const gf_paint_desc *desc,
                     double box[4])
{
    const double size[2] = {layout->width, layout->height};
    for (int axis = 0; axis < 2; axis++) {
        const double low = desc->corner[axis], room = desc->box_padding[axis];
        box[axis] = snapped(desc, low - room);
        box[2 + axis] =
            snapped(desc, low + size[axis] * desc->line_height + room);
    }
}

static void find_origin(const gf_glyph *glyph, const gf_paint_desc *desc,
                        double origin[2])
{
    origin[0] = desc->corner[0] + glyph->x * desc->line_height;
    origin[1] =
        snapped(desc, desc->corner[1] + glyph->baseline * desc->line_height) -
        glyph->rise * desc->line_height;
}

/* Grows `bounds` to hold any glyph of the font, in that glyph's place. */
static void enclose_glyph(const gf_layout *layout, const gf_paint_desc *desc,
                          const gf_glyph *glyph, double bounds[4])
{
    FT_Face face = glyph->font->face;
    double reach[4] = {-1, -2, 3, 1}; /* in ems */
    if (!glyph->font->bitmaps) {
        const double em = face->units_per_EM;
        reach[0] = (double)face->bbox.xMin / em;
        reach[1] = -(double)face->bbox.yMax / em;
        reach[2] = (double)face->bbox.xMax / em;
        reach[3] = -(double)face->bbox.yMin / em;
    }
    const double em_pixels = layout->em * desc->line_height;
    const double margin = desc->outline_width + 2;
    double origin[2];
    find_origin(glyph, desc, origin);
    for (int axis = 0; axis < 2; axis++) {
        const double low = origin[axis] + reach[axis] * em_pixels - margin;
        const double high = origin[axis] + reach[2 + axis] * em_pixels + margin;
        bounds[axis] = low < bounds[axis] ? low : bounds[axis];
        bounds[2 + axis] = high > bounds[2 + axis] ? high : bounds[2 + axis];
    }
}

void gf_paint_bounds(const gf_layout *layout, const gf_paint_desc *desc,
                     double bounds[4])
{
    find_box(layout, desc, bounds);
    /* Filtering needs a clear pixel round the box. */
    for (int i = 0; i < 4; i++)
        bounds[i] += i < 2 ? -2 : 2;
    for (size_t i = 0; i < layout->glyphs.count; i++)
        enclose_glyph(layout, desc, &layout->glyphs.items[i], bounds);
}

static int clamp_to(double value, int limit)
{
    return (int)fmin(fmax(value, 0), limit);
}

/* From the signed distance to a rounded rectangle. */
static unsigned box_coverage(const double box[4], double radius, int x, int y)
{
    const double dx = fmax(box[0] - x - 0.5, x + 0.5 - box[2]) + radius;
    const double dy = fmax(box[1] - y - 0.5, y + 0.5 - box[3]) + radius;
    const double distance =
        (dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : fmax(dx, dy)) - radius;
    return (unsigned)clamp_to(255 * (0.5 - distance) + 0.5, 255);
}

static void paint_box(const gf_layout *layout, const gf_paint_desc *desc,
                      gf_image *image)
{
    double box[4];
    find_box(layout, desc, box);
    const double radius =
        fmin(desc->box_radius, fmin(box[2] - box[0], box[3] - box[1]) / 2);
    const ink color = make_ink(desc->box_color, desc->box_color[3]);
    const int left = clamp_to(box[0], image->width);
    const int right = clamp_to(box[2] + 1, image->width);
    const int straight_left = clamp_to(box[0] + radius + 1, image->width);
    const int straight_right = clamp_to(box[2] - radius - 1, image->width);
    const int bottom = clamp_to(box[3] + 1, image->height);
    for (int y = clamp_to(box[1], image->height); y < bottom; y++) {
        uint8_t *row = gf_image_row(image, y);
        unsigned coverage = 0;
        for (int x = left; x < right; x++) {
            if (x <= straight_left || x >= straight_right)
                coverage = box_coverage(box, radius, x, y);
            lay_over(row + 4 * (size_t)x, color.channels, coverage);
        }
    }
}

typedef enum { LAYER_BORDERS, LAYER_FILLS } layer;

/* The glyphs of a layer are joined in `mask` before they are coloured, so that
 * letters which touch have no seam, and translucent outlines no dark spots. */
typedef struct {
    const gf_layout *layout;
    const gf_paint_desc *desc;
    gf_glyph_cache *cache;
    gf_image *image;
    uint8_t *mask; /* zero between layers */
    gf_span origin;
    gf_diags *diags;
} painter;

static void add_bitmap(const painter *self, const gf_glyph_bitmap *bitmap,
                       int left, int top)
{
    const gf_image *image = self->image;
    const int first = clamp_to(left, image->width);
    const int end = clamp_to(left + bitmap->width, image->width);
    const int bottom = clamp_to(top + bitmap->height, image->height);
    for (int y = clamp_to(top, image->height); y < bottom; y++) {
        const ptrdiff_t start = (ptrdiff_t)(y - top) * bitmap->width - left;
        uint8_t *mask = self->mask + (size_t)y * (size_t)image->width;
        for (int x = first; !bitmap->colored && x < end; x++) {
            const unsigned sum = mask[x] + bitmap->pixels[start + x];
            mask[x] = (uint8_t)(sum > 255 ? 255 : sum);
        }
        for (int x = first; bitmap->colored && x < end; x++)
            lay_over(gf_image_row(image, y) + 4 * (size_t)x,
                     bitmap->pixels + 4 * (start + x), 255);
    }
}

static bool add_glyph(const painter *self, const gf_glyph *glyph, layer which)
{
    double bounds[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    enclose_glyph(self->layout, self->desc, glyph, bounds);
    if (bounds[2] < 0 || bounds[3] < 0 || bounds[0] > self->image->width ||
        bounds[1] > self->image->height)
        return true;
    double origin[2];
    find_origin(glyph, self->desc, origin);
    gf_glyph_key key = {glyph->font, .index = glyph->index};
    int pixel[2];
    for (int axis = 0; axis < 2; axis++) {
        const double steps = floor(origin[axis] * GF_SUBPIXELS + 0.5);
        pixel[axis] = (int)floor(steps / GF_SUBPIXELS);
        key.subpixel[axis] = (int)(steps - (double)pixel[axis] * GF_SUBPIXELS);
    }
    const gf_cached_glyph *cached =
        gf_glyph_cache_get(self->cache, key, self->origin, self->diags);
    if (!cached)
        return false;
    const gf_glyph_bitmap *bitmap =
        which == LAYER_BORDERS ? &cached->border : &cached->fill;
    add_bitmap(self, bitmap, pixel[0] + bitmap->left, pixel[1] + bitmap->top);
    return true;
}

static bool paint_layer(const painter *self, layer which, ink color)
{
    for (size_t i = 0; i < self->layout->glyphs.count; i++) {
        if (!add_glyph(self, &self->layout->glyphs.items[i], which))
            return false;
    }
    const size_t width = (size_t)self->image->width;
    for (int y = 0; y < self->image->height; y++) {
        uint8_t *row = gf_image_row(self->image, y);
        uint8_t *mask = self->mask + (size_t)y * width;
        for (size_t x = 0; x < width; x++) {
            if (mask[x])
                lay_over(row + 4 * x, color.channels, mask[x]);
        }
        memset(mask, 0, width);
    }
    return true;
}

bool gf_paint(const gf_layout *layout, const gf_paint_desc *desc,
              gf_glyph_cache *cache, gf_image *image, gf_span origin,
              gf_diags *diags)
{
    const double em_pixels = layout->em * desc->line_height;
    if (em_pixels > GF_MAX_EM_PIXELS)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "letters of %.0f pixels are over the limit of %d",
                       em_pixels, GF_MAX_EM_PIXELS);
    gf_glyph_cache_resize(cache, em_pixels, desc->outline_width);
    if (desc->box_color[3] > 0)
        paint_box(layout, desc, image);
    const painter self = {layout,
                          desc,
                          cache,
                          image,
                          calloc((size_t)image->height, (size_t)image->width),
                          origin,
                          diags};
    if (!self.mask)
        return GF_FAIL(diags, GF_DIAG_LIMIT, origin,
                       "out of memory drawing this text");
    const bool painted =
        (desc->outline_width <= 0 ||
         paint_layer(&self, LAYER_BORDERS,
                     make_ink(desc->outline_color, desc->outline_color[3]))) &&
        paint_layer(&self, LAYER_FILLS, make_ink(desc->fill, 1));
    free(self.mask);
    return painted;
}
