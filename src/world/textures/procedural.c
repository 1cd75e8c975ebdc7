#include "world/textures/procedural.h"

#include "base/random.h"
#include "image/noise.h"
#include "image/test_card.h"

#include <math.h>

static void put_color(gf_image *image, int x, int y, const double rgba[4])
{
    uint8_t *row = gf_image_row(image, y);
    for (int c = 0; c < 4; c++) {
        const double value = fmin(fmax(rgba[c], 0), 1);
        if (image->format == GF_PIXEL_RGBA16)
            ((uint16_t *)row)[x * 4 + c] = (uint16_t)(value * 65535 + 0.5);
        else
            row[x * 4 + c] = (uint8_t)(value * 255 + 0.5);
    }
}

static void gradient_color(const gf_table *stops, double position,
                           double rgba[4])
{
    const double *to = stops->values + stops->width;
    for (size_t i = 2; i < stops->rows && to[0] < position; i++)
        to += stops->width;
    const double *from = to - stops->width;
    const double part = position >= to[0] ? 1
                        : position <= from[0]
                            ? 0
                            : (position - from[0]) / (to[0] - from[0]);
    for (int c = 1; c <= 4; c++)
        rgba[c - 1] = from[c] + (to[c] - from[c]) * part;
}

static void fill_colors(const gf_texture *texture, gf_image *image)
{
    for (int y = 0; y < image->height; y++) {
        const double v = (y + 0.5) / image->height;
        for (int x = 0; x < image->width; x++) {
            if (texture->kind == GF_TEXTURE_COLOR) {
                put_color(image, x, y, texture->color);
                continue;
            }
            const double u = (x + 0.5) / image->width;
            double rgba[4];
            gradient_color(
                &texture->gradient,
                texture->direction == GF_GRADIENT_UP ? v
                : texture->direction == GF_GRADIENT_RIGHT
                    ? u
                    : 2 * sqrt((u - 0.5) * (u - 0.5) + (v - 0.5) * (v - 0.5)),
                rgba);
            put_color(image, x, y, rgba);
        }
    }
}

static bool fill_noise(const gf_texture *texture, gf_image *image,
                       gf_diags *diags)
{
    gf_noise_desc desc = {.octaves = texture->octaves,
                          .cells = texture->cells,
                          .persistence = texture->persistence};
    const gf_random_key key = texture->label.random_key;
    for (size_t c = 0; c < 4; c++)
        desc.seeds[c] = c < texture->seeds.rows
                            ? (uint64_t)(int64_t)texture->seeds.values[c]
                            : gf_random_bits(key, c);
    if (texture->noise == GF_NOISE_PERLIN)
        return gf_noise_perlin(image, texture->slices, &desc, diags);
    gf_noise_white(image, desc.seeds);
    return true;
}

bool gf_texture_generate(const gf_scene *scene, const gf_texture *texture,
                         gf_texels *texels, gf_diags *diags)
{
    const gf_size size = texture->size.width ? texture->size : scene->size;
    const bool card = texture->kind == GF_TEXTURE_PLACEHOLDER;
    *texels = (gf_texels){texture->slices > 1 ? GF_TEXELS_3D : GF_TEXELS_2D,
                          size.width, size.height, .layers = texture->slices};
    gf_image *image = &texels->image;
    if (!gf_image_create(image, size.width, size.height * texture->slices,
                         texture->bits == 16 && !card ? GF_PIXEL_RGBA16
                                                      : GF_PIXEL_RGBA8,
                         texture->label.span, diags))
        return false;
    if (texture->kind == GF_TEXTURE_NOISE)
        return fill_noise(texture, image, diags);
    if (card) {
        gf_test_card(image, texture->placeholder);
        gf_image_flip(image);
    } else {
        fill_colors(texture, image);
    }
    return true;
}
