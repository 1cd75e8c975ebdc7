#include "world/textures/texture_source.h"

#include "base/path.h"
#include "base/random.h"
#include "base/text.h"
#include "world/textures/procedural.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STAND_IN_SIDE = 256,
    STAND_IN_VOLUME_SIDE = 32,
    VOLUME_HEADER_BYTES = 20
};

static bool needs_stand_in(const gf_scene *scene, const char *path)
{
    return scene->placeholders && !gf_inputs_exists(scene->inputs, path);
}

/* Leaves the image with its top row first. */
static bool read_image(const gf_scene *scene, gf_file_ref file, gf_image *image,
                       gf_diags *diags)
{
    if (needs_stand_in(scene, file.path)) {
        const gf_texture card = {
            .kind = GF_TEXTURE_PLACEHOLDER,
            .placeholder =
                (int)(gf_random_key_for(0, gf_path_name(file.path)) % 10),
            .size = {STAND_IN_SIDE, STAND_IN_SIDE},
            .slices = 1};
        gf_texels texels;
        if (!gf_paint_texture(scene, &card, &texels, diags))
            return false;
        *image = texels.image;
        gf_image_flip(image);
        return true;
    }
    gf_blob blob;
    if (!gf_inputs_blob(scene->inputs, file.path, file.span, &blob, diags))
        return false;
    const bool decoded = gf_image_decode(blob.bytes, blob.size, file.path,
                                         file.span, image, diags);
    gf_blob_clear(&blob);
    return decoded;
}

static bool read_flat(const gf_scene *scene, gf_file_ref file,
                      gf_texels *texels, gf_diags *diags)
{
    if (!read_image(scene, file, &texels->image, diags))
        return false;
    gf_image_flip(&texels->image);
    texels->width = texels->image.width;
    texels->height = texels->image.height;
    texels->layers = 1;
    return true;
}

static bool add_face(const gf_image *face, int index, gf_file_ref file,
                     gf_texels *texels, gf_diags *diags)
{
    const int side = face->width;
    if (index == 0) {
        *texels = (gf_texels){GF_TEXELS_CUBE, side, side, .layers = 6};
        if (!gf_image_create(&texels->image, side, side * 6, face->format,
                             file.span, diags))
            return false;
    }
    if (face->height != side || side != texels->width ||
        face->format != texels->image.format)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, file.span,
            "'%s' is %dx%d, but a cube's faces must be squares of one "
            "size and depth",
            file.path, face->width, face->height);
    for (int y = 0; y < side; y++)
        memcpy(gf_image_row(&texels->image, index * side + y),
               gf_image_row(face, y),
               (size_t)side * gf_pixel_bytes(face->format));
    return true;
}

/* Unlike other textures, a cube's faces have their top row first. */
static bool read_cube(const gf_scene *scene, const gf_texture *texture,
                      gf_texels *texels, gf_diags *diags)
{
    bool read = true;
    for (int i = 0; read && i < 6; i++) {
        gf_image face = {0};
        read = read_image(scene, texture->cube[i], &face, diags);
        if (read && texture->flip)
            gf_image_flip(&face);
        read = read && add_face(&face, i, texture->cube[i], texels, diags);
        gf_image_clear(&face);
    }
    return read;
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

static bool read_volume(const gf_scene *scene, const gf_texture *texture,
                        gf_texels *texels, gf_diags *diags)
{
    const gf_file_ref file = texture->volume;
    if (needs_stand_in(scene, file.path)) {
        const gf_texture noise = {
            .label = {gf_path_name(file.path), .span = file.span},
            .kind = GF_TEXTURE_NOISE,
            .noise = GF_NOISE_WHITE,
            .size = {STAND_IN_VOLUME_SIDE, STAND_IN_VOLUME_SIDE},
            .slices = STAND_IN_VOLUME_SIDE};
        return gf_paint_texture(scene, &noise, texels, diags);
    }
    gf_blob blob;
    if (!gf_inputs_blob(scene->inputs, file.path, file.span, &blob, diags))
        return false;
    const bool decoded = decode_volume(&blob, file, texels, diags);
    gf_blob_clear(&blob);
    return decoded;
}

/* Puts `number` in place of the pattern's last %d or %0Nd; NULL if it has none.
 */
static const char *numbered_path(gf_arena *arena, const char *pattern,
                                 size_t number)
{
    const char *mark = strrchr(pattern, '%');
    char *end = NULL;
    const long width = mark ? strtol(mark + 1, &end, 10) : -1;
    if (width < 0 || width > 20 || *end != 'd')
        return NULL;
    return gf_arena_format(arena, "%.*s%0*zu%s", (int)(mark - pattern), pattern,
                           (int)width, number, end + 1);
}

static gf_file_ref sequence_file(gf_arena *arena, const gf_texture *texture,
                                 size_t index)
{
    const char *pattern = texture->sequence.path;
    const size_t first = !gf_file_exists(numbered_path(arena, pattern, 0));
    return (gf_file_ref){numbered_path(arena, pattern, first + index),
                         texture->sequence.span};
}

/* Counts the files in the pattern's folder that it names for some number. */
static size_t count_numbered(gf_arena *arena, const char *pattern)
{
    const char *name = gf_path_name(pattern), *mark = strrchr(name, '%');
    DIR *folder = mark ? opendir(gf_path_folder(arena, pattern)) : NULL;
    if (!folder)
        return 0;
    const size_t prefix = (size_t)(mark - name);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, name, prefix) == 0) {
            const size_t number = strtoul(entry->d_name + prefix, NULL, 10);
            count += gf_text_equals(entry->d_name,
                                    numbered_path(arena, name, number));
        }
    }
    closedir(folder);
    return count;
}

bool gf_texels_count(const gf_scene *scene, const gf_texture *texture,
                     size_t *count, gf_diags *diags)
{
    *count = 1;
    if (texture->kind != GF_TEXTURE_SEQUENCE)
        return true;
    if (!numbered_path(&scene->inputs->arena, texture->sequence.path, 0))
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, texture->sequence.span,
            "a sequence's name needs a number's place, such as %%04d");
    while (gf_inputs_exists(
        scene->inputs,
        sequence_file(&scene->inputs->arena, texture, *count).path))
        ++*count;
    /* Looping early at a lost file would be a wrong picture. */
    if (count_numbered(&scene->inputs->arena, texture->sequence.path) > *count)
        return GF_FAIL(
            diags, GF_DIAG_MISSING_FILE, texture->sequence.span,
            "the sequence has a gap: '%s' is missing",
            sequence_file(&scene->inputs->arena, texture, *count).path);
    return true;
}

size_t gf_texels_index_at(const gf_scene *scene, const gf_texture *texture,
                          size_t count, double seconds)
{
    const gf_rate fps = texture->fps.numerator ? texture->fps : scene->fps;
    const double frame =
        floor(seconds * fps.numerator / fps.denominator + 1e-6);
    return (size_t)(frame - floor(frame / (double)count) * (double)count);
}

static bool read_sequence(const gf_scene *scene, const gf_texture *texture,
                          size_t index, gf_texels *texels, gf_diags *diags)
{
    gf_arena arena = {0}; /* the scene's would grow with every frame */
    const bool read =
        read_flat(scene, sequence_file(&arena, texture, index), texels, diags);
    gf_arena_clear(&arena);
    return read;
}

static void keep_red_only(gf_image *image)
{
    const size_t channel_bytes = gf_pixel_bytes(image->format) / 4;
    for (int y = 0; y < image->height; y++) {
        uint8_t *pixel = gf_image_row(image, y);
        for (int x = 0; x < image->width; x++, pixel += 4 * channel_bytes) {
            memset(pixel + channel_bytes, 0, 2 * channel_bytes);
            memset(pixel + 3 * channel_bytes, 0xFF, channel_bytes);
        }
    }
}

static bool produce(const gf_scene *scene, const gf_texture *texture,
                    size_t index, gf_texels *texels, gf_diags *diags)
{
    switch (texture->kind) {
    case GF_TEXTURE_FILE:
        return read_flat(scene, texture->file, texels, diags);
    case GF_TEXTURE_SEQUENCE:
        return read_sequence(scene, texture, index, texels, diags);
    case GF_TEXTURE_CUBE:
        return read_cube(scene, texture, texels, diags);
    case GF_TEXTURE_VOLUME:
        return read_volume(scene, texture, texels, diags);
    default:
        return gf_paint_texture(scene, texture, texels, diags);
    }
}

bool gf_texels_load(const gf_scene *scene, const gf_texture *texture,
                    size_t index, gf_texels *texels, gf_diags *diags)
{
    *texels = (gf_texels){0};
    if (!produce(scene, texture, index, texels, diags)) {
        gf_image_clear(&texels->image);
        return false;
    }
    if (texture->flip && texels->shape == GF_TEXELS_2D)
        gf_image_flip(&texels->image);
    if (texture->red_only)
        keep_red_only(&texels->image);
    return true;
}
