#include "world/textures/texture_files.h"

#include "base/path.h"
#include "base/random.h"
#include "image/animation.h"
#include "image/cube_lut.h"
#include "media/still.h"
#include "world/textures/procedural.h"
#include "world/textures/sequence.h"

#include <assert.h>
#include <string.h>

enum {
    PLACEHOLDER_SIDE = 256,
    PLACEHOLDER_VOLUME_SIDE = 32,
    VOLUME_HEADER_BYTES = 20
};

static bool needs_placeholder(const gf_scene *scene, const char *path)
{
    return scene->placeholders && !gf_inputs_exists(scene->inputs, path);
}

bool gf_texture_decode_still(const uint8_t *bytes, size_t size,
                             gf_file_ref file, bool data, gf_image *image,
                             gf_diags *diags)
{
    if (gf_image_is_animated(bytes, size)) {
        gf_error(diags, GF_DIAG_BAD_VALUE, file.span,
                 "'%s' is animated, and a still image is needed here",
                 file.path);
        gf_hint(diags, "an animated image plays as the `file` of a texture");
        return false;
    }
    if (data)
        return gf_image_decode(bytes, size, file.path, file.span, image, diags);
    if (gf_image_decode_srgb(bytes, size, file.path, file.span, image, diags))
        return true;
    gf_diags ignored = {0};
    if (gf_image_decode(bytes, size, file.path, file.span, image, &ignored))
        gf_hint(diags,
                "a texture with `data: true` ignores the colour profile");
    gf_image_clear(image);
    gf_diags_clear(&ignored);
    return false;
}

bool gf_texture_read_image(const gf_scene *scene, gf_file_ref file, bool data,
                           gf_image *image, gf_diags *diags)
{
    if (needs_placeholder(scene, file.path)) {
        const gf_texture card = {
            .kind = GF_TEXTURE_PLACEHOLDER,
            .placeholder =
                (int)(gf_random_key_for(0, gf_path_name(file.path)) % 10),
            .size = {PLACEHOLDER_SIDE, PLACEHOLDER_SIDE},
            .slices = 1};
        gf_texels texels;
        if (!gf_texture_generate(scene, &card, &texels, diags))
            return false;
        *image = texels.image;
        gf_image_flip(image);
        return true;
    }
    if (gf_media_takes(file.path))
        return gf_media_read_still(scene->inputs, file.path, data, file.span,
                                   image, diags);
    gf_blob blob;
    if (!gf_inputs_blob(scene->inputs, file.path, file.span, &blob, diags))
        return false;
    const bool decoded = gf_texture_decode_still(blob.bytes, blob.size, file,
                                                 data, image, diags);
    gf_blob_clear(&blob);
    return decoded;
}

static bool check_layer(const gf_image *layer, gf_file_ref file,
                        const gf_texels *texels, gf_diags *diags)
{
    const bool cube = texels->shape == GF_TEXELS_CUBE;
    if (layer->width == texels->width && layer->height == texels->height &&
        layer->format == texels->image.format &&
        (!cube || layer->width == layer->height))
        return true;
    return GF_FAIL(diags, GF_DIAG_BAD_VALUE, file.span,
                   "'%s' is %dx%d with %zu bits a channel, but %s of one size "
                   "and depth",
                   file.path, layer->width, layer->height,
                   2 * gf_pixel_bytes(layer->format),
                   cube ? "a cube's faces must be squares"
                        : "an array's layers must be");
}

/* The first layer decides the size and the format. */
static bool add_layer(const gf_image *layer, int index, gf_file_ref file,
                      gf_texels *texels, gf_diags *diags)
{
    const int width = layer->width, height = layer->height;
    if (index == 0) {
        texels->width = width;
        texels->height = height;
        if (!gf_image_size_fits(width, (int64_t)height * texels->layers))
            return GF_FAIL(diags, GF_DIAG_LIMIT, file.span,
                           "%d layers of %dx%d are past the limits of %d rows "
                           "and %d pixels in all",
                           texels->layers, width, height, GF_IMAGE_MAX_SIDE,
                           GF_IMAGE_MAX_PIXELS);
        if (!gf_image_create(&texels->image, width, height * texels->layers,
                             layer->format, file.span, diags))
            return false;
    }
    if (!check_layer(layer, file, texels, diags))
        return false;
    for (int y = 0; y < height; y++)
        memcpy(gf_image_row(&texels->image, index * height + y),
               gf_image_row(layer, y),
               (size_t)width * gf_pixel_bytes(layer->format));
    return true;
}

/* `texels` has its shape and its count of layers. Unlike other images, a cube's
 * faces have their top row first. */
static bool read_layers(const gf_scene *scene, const gf_texture *texture,
                        const gf_file_ref *files, gf_texels *texels,
                        gf_diags *diags)
{
    const bool flip = texture->flip == (texels->shape == GF_TEXELS_CUBE);
    bool read = true;
    assert(files); /* there is at least one */
    for (int i = 0; read && i < texels->layers; i++) {
        gf_image layer = {0};
        read = gf_texture_read_image(scene, files[i], texture->data, &layer,
                                     diags);
        if (read && flip)
            gf_image_flip(&layer);
        read = read && add_layer(&layer, i, files[i], texels, diags);
        gf_image_clear(&layer);
    }
    return read;
}

bool gf_texture_read_cube(const gf_scene *scene, const gf_texture *texture,
                          gf_texels *texels, gf_diags *diags)
{
    *texels = (gf_texels){GF_TEXELS_CUBE, .layers = 6};
    return read_layers(scene, texture, texture->cube, texels, diags);
}

static bool list_numbered(gf_inputs *inputs, gf_file_ref pattern,
                          gf_file_refs *files, gf_diags *diags)
{
    gf_sequence sequence;
    if (!gf_sequence_open(inputs, pattern, &sequence, diags))
        return false;
    *files = (gf_file_refs){0};
    for (int i = 0; i < sequence.count; i++)
        *GF_PUSH(&inputs->arena, files) = (gf_file_ref){
            gf_sequence_path(&inputs->arena, &sequence, i), pattern.span};
    return true;
}

bool gf_texture_read_array(const gf_scene *scene, const gf_texture *texture,
                           gf_texels *texels, gf_diags *diags)
{
    gf_file_refs files = texture->array;
    if (files.count == 1 &&
        gf_frame_pattern_places(gf_path_name(files.items[0].path)) &&
        !list_numbered(scene->inputs, files.items[0], &files, diags))
        return false;
    *texels = (gf_texels){GF_TEXELS_ARRAY, .layers = (int)files.count};
    return read_layers(scene, texture, files.items, texels, diags);
}

static uint64_t little_endian(const uint8_t *bytes)
{
    return bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24;
}

/* "BIN", a byte, three sizes, the channel count, then zeros for 8-bit values.
 */
static bool decode_volume(const gf_blob *blob, gf_file_ref file,
                          gf_texels *texels, gf_diags *diags)
{
    const uint8_t *bytes = blob->bytes;
    uint64_t sizes[4] = {0}, total = 1;
    for (size_t i = 0; i < 4; i++) {
        if (blob->size > VOLUME_HEADER_BYTES && !memcmp(bytes, "BIN", 3))
            sizes[i] = little_endian(bytes + 4 + 4 * i);
        total *= sizes[i] <= (i < 3 ? 2048 : 4) ? sizes[i] : 0;
    }
    if (!total || total > blob->size - VOLUME_HEADER_BYTES)
        return GF_FAIL(diags, GF_DIAG_SYNTAX, file.span,
                       "'%s' is not a whole 8-bit volume in Shadertoy's layout",
                       file.path);
    *texels = (gf_texels){GF_TEXELS_3D, (int)sizes[0], (int)sizes[1],
                          .layers = (int)sizes[2]};
    if (!gf_image_create(&texels->image, texels->width,
                         texels->height * texels->layers, GF_PIXEL_RGBA8,
                         file.span, diags))
        return false;
    for (size_t i = 0; i < total / sizes[3]; i++) {
        uint8_t pixel[4] = {0, 0, 0, 255};
        memcpy(pixel, bytes + VOLUME_HEADER_BYTES + i * sizes[3], sizes[3]);
        memcpy(texels->image.top_row + i * 4, pixel, 4);
    }
    return true;
}

/* A 3D table is a volume, and a 1D table one row. */
static bool decode_lut(const gf_blob *blob, gf_file_ref file, gf_texels *texels,
                       gf_diags *diags)
{
    gf_image *table = &texels->image;
    if (!gf_cube_lut_decode(blob->bytes, blob->size, file.path, table, diags))
        return false;
    const int side = table->height > 1 ? table->width : 1;
    *texels = (gf_texels){side > 1 ? GF_TEXELS_3D : GF_TEXELS_2D, table->width,
                          side, side, .image = *table};
    return true;
}

bool gf_texture_read_volume(const gf_scene *scene, const gf_texture *texture,
                            gf_texels *texels, gf_diags *diags)
{
    const gf_file_ref file = texture->volume;
    if (needs_placeholder(scene, file.path)) {
        const gf_texture noise = {
            .label = {.span = file.span,
                      .random_key = gf_random_key_for((uint64_t)scene->seed,
                                                      gf_path_name(file.path))},
            .kind = GF_TEXTURE_NOISE,
            .noise = GF_NOISE_WHITE,
            .size = {PLACEHOLDER_VOLUME_SIDE, PLACEHOLDER_VOLUME_SIDE},
            .slices = PLACEHOLDER_VOLUME_SIDE};
        return gf_texture_generate(scene, &noise, texels, diags);
    }
    gf_blob blob;
    if (!gf_inputs_blob(scene->inputs, file.path, file.span, &blob, diags))
        return false;
    const bool decoded = gf_path_has_extension(file.path, ".cube")
                             ? decode_lut(&blob, file, texels, diags)
                             : decode_volume(&blob, file, texels, diags);
    gf_blob_clear(&blob);
    return decoded;
}
