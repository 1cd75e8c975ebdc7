#include "scene/passes/texture.h"

#include "base/path.h"
#include "scene/reader/object.h"
#include "scene/values/value.h"

const char *const gf_filter_names[] = {"linear", "nearest", "mipmap",
                                       "downscale", NULL};
const char *const gf_wrap_names[] = {"clamp", "repeat", "mirror", "border",
                                     NULL};

static const char *const listen_names[] = {"analyser", "wave", "spectrum",
                                           NULL};
static const char *const noise_names[] = {"perlin", "white", NULL};
static const char *const direction_names[] = {"up", "right", "radial", NULL};

/* In the order of gf_texture_kind. */
static const char *const kind_keys[] = {
    "file",  "sequence", "cube",  "volume",      "array",
    "noise", "gradient", "color", "placeholder", NULL};

bool gf_sampling_read_border(gf_reader *reader, const gf_node *node,
                             void *sampling)
{
    gf_sampling *self = sampling;
    if (self->wrap != GF_WRAP_BORDER)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                       "'border' needs 'wrap: border' beside it");
    return gf_value_read_fixed_color(reader, (gf_term){node, reader->scope},
                                     self->border);
}

static bool read_faces(gf_reader *reader, const gf_node *node, void *field)
{
    gf_file_ref *faces = field;
    const gf_term list = gf_term_follow((gf_term){node, reader->scope});
    if (list.node->kind != GF_NODE_LIST || list.node->entries.count != 6)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                       "'cube' takes a list of six image files");
    for (size_t i = 0; i < 6; i++) {
        if (!gf_reader_file(reader, gf_term_item(list, i), &faces[i]))
            return false;
    }
    return true;
}

static bool read_layers(gf_reader *reader, const gf_node *node, void *field)
{
    gf_file_refs *layers = field;
    const gf_term list = gf_term_follow((gf_term){node, reader->scope});
    if (list.node->kind != GF_NODE_LIST)
        return gf_reader_file(reader, list, GF_PUSH(reader->arena, layers));
    for (size_t i = 0; i < list.node->entries.count; i++) {
        if (!gf_reader_file(reader, gf_term_item(list, i),
                            GF_PUSH(reader->arena, layers)))
            return false;
    }
    return layers->count ||
           GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                   "'array' needs at least one image file");
}

/* `row[0]` holds the position that an even spacing would give. */
static bool read_stop(gf_reader *reader, gf_term stop, double row[5])
{
    if (stop.node->kind != GF_NODE_LIST || stop.node->entries.count != 2)
        return gf_value_read_fixed_color(reader, stop, row + 1);
    return gf_value_read_real(reader, gf_term_item(stop, 0), row) &&
           gf_value_read_fixed_color(reader, gf_term_item(stop, 1), row + 1);
}

static bool read_gradient(gf_reader *reader, const gf_node *node, void *field)
{
    const gf_term list = gf_term_follow((gf_term){node, reader->scope});
    const size_t count = list.node->entries.count;
    if (list.node->kind != GF_NODE_LIST || count < 2)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                       "'gradient' takes a list of two or more colours");
    gf_table *table = field;
    *table =
        (gf_table){GF_NEW_ARRAY(reader->arena, double, count * 5), count, 5};
    for (size_t i = 0; i < count; i++) {
        const gf_term stop = gf_term_item(list, i);
        double *row = table->values + i * 5;
        row[0] = (double)i / (double)(count - 1);
        if (!read_stop(reader, stop, row))
            return false;
        if (i && row[0] < row[-5])
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, stop.node->span,
                           "the stop at %g comes after the one at %g", row[0],
                           row[-5]);
    }
    return true;
}

static const gf_field fields[] = {
    {GF_FIELD(gf_texture, file, FILE),
     .doc = "A PNG, JPEG, WebP, TGA, BMP, OpenEXR or Radiance image, or a "
            "`.cube` LUT. v = 0 is its bottom row. "
            "A video or an animated image plays, and a sound is shown as "
            "`listen` says."},
    {GF_FIELD(gf_texture, sequence, FILE),
     .doc = "Numbered images such as `clip/%04d.png`, from 0 or 1, locked to "
            "the frame's time and repeated."},
    {GF_FIELD(gf_texture, cube, CUSTOM), .read = read_faces,
     .type_doc = "list of 6 files",
     .doc = "A cube map: +X, -X, +Y, -Y, +Z, -Z."},
    {GF_FIELD(gf_texture, volume, FILE),
     .doc = "A 3D texture: a `.cube` LUT, or a file in Shadertoy's `.bin` "
            "layout."},
    {GF_FIELD(gf_texture, array, CUSTOM), .read = read_layers,
     .type_doc = "list of files, or numbered files",
     .doc = "The layers of a `sampler2DArray`, all of one size: a list, or a "
            "name such as `tiles/%02d.png`."},
    {GF_FIELD(gf_texture, noise, ENUM), .choices = noise_names,
     .doc = "Seamless noise. Each channel has its own seed and spans 0 to 1."},
    {GF_FIELD(gf_texture, gradient, CUSTOM), .read = read_gradient,
     .type_doc = "list of colours or of [position, colour]",
     .doc = "A gradient; plain colours are spaced evenly from 0 to 1."},
    {GF_FIELD(gf_texture, color, FIXED_COLOR),
     .doc = "One colour. `white` and `black` need no declaration."},
    {GF_FIELD(gf_texture, placeholder, INT), .min = 0, .max = 1000,
     .doc = "The test card of this number."},
    {GF_FIELD(gf_texture, size, SIZE),
     .doc = "Of a generated texture: 256 unless given, but 1 for a colour and "
            "the frame's size for a test card."},
    {GF_FIELD(gf_texture, slices, INT), .fallback = "1", .min = 1, .max = 1024,
     .doc = "Above 1, noise is a 3D texture of this depth."},
    {GF_FIELD(gf_texture, octaves, INT), .fallback = "4", .min = 1, .max = 12,
     .doc = "Layers of Perlin noise, each twice as fine as the last."},
    {GF_FIELD(gf_texture, cells, INT), .fallback = "4", .min = 1, .max = 4096,
     .doc = "Cells across the first octave."},
    {GF_FIELD(gf_texture, persistence, REAL), .fallback = "0.5", .min = 0,
     .max = 4, .doc = "Strength of each octave next to the one before."},
    {GF_FIELD(gf_texture, seeds, TABLE), .count = 1, .min = -2e9, .max = 2e9,
     .doc = "One for each of red, green, blue and alpha. Otherwise they come "
            "from the scene's seed and the texture's name."},
    {GF_FIELD(gf_texture, direction, ENUM), .choices = direction_names,
     .fallback = "up",
     .doc = "Of a gradient; `radial` runs from the centre to the edges."},
    {GF_FIELD(gf_texture, fps, RATE),
     .doc = "Of a sequence; the scene's unless given."},
    {GF_FIELD(gf_texture, bits, INT), .fallback = "8",
     .doc = "8 or 16 for each channel of a generated texture."},
    {GF_FIELD(gf_texture, listen, ENUM), .choices = listen_names,
     .doc = "Show the sound of the file: as Shadertoy's `analyser`, which is "
            "the default for a sound file, or as ISF's `wave` or `spectrum`."},
    {GF_FIELD(gf_texture, samples, INT), .fallback = "512", .min = 1,
     .max = GF_MAX_SIDE, .doc = "The width of a `wave` or a `spectrum`."},
    GF_SAMPLING_FIELDS(gf_texture),
    {GF_FIELD(gf_texture, srgb, BOOL), .fallback = "false",
     .doc = "Decode from sRGB to linear when sampled."},
    {GF_FIELD(gf_texture, data, BOOL),
     .doc = "It holds numbers, as a normal map does, so the file's colour "
            "profile is ignored. Unless given, true with `red_only` or with an "
            "explicit `srgb: false`."},
    {GF_FIELD(gf_texture, flip, BOOL), .fallback = "false",
     .doc = "Turn an image upside down."},
    {GF_FIELD(gf_texture, red_only, BOOL), .fallback = "false",
     .doc = "Read green and blue as 0 and alpha as 1, as a one-channel texture "
            "does."},
    {0},
};

static bool check_keys_apply(const gf_texture *texture, gf_diags *diags)
{
    enum {
        NOISE = 1 << GF_TEXTURE_NOISE,
        GRADIENT = 1 << GF_TEXTURE_GRADIENT,
        GENERATED = NOISE | GRADIENT | 1 << GF_TEXTURE_COLOR |
                    1 << GF_TEXTURE_PLACEHOLDER,
    };
    static const struct {
        const char *key;
        int kinds;
    } uses[] = {
        {"size", GENERATED},
        {"bits", GENERATED},
        {"slices", NOISE},
        {"octaves", NOISE},
        {"cells", NOISE},
        {"persistence", NOISE},
        {"seeds", NOISE},
        {"direction", GRADIENT},
        {"fps", 1 << GF_TEXTURE_SEQUENCE},
    };
    for (size_t i = 0; i < GF_COUNT(uses); i++) {
        const gf_entry *entry = gf_node_entry(texture->label.node, uses[i].key);
        if (entry && !(uses[i].kinds & 1 << texture->kind))
            return GF_FAIL(diags, GF_DIAG_BAD_VALUE, entry->key_span,
                           "'%s' does not apply to a texture with '%s'",
                           entry->key, kind_keys[texture->kind]);
    }
    return true;
}

static bool check_texture(void *object, gf_diags *diags)
{
    gf_texture *texture = object;
    const gf_label *label = &texture->label;
    while (!gf_label_has(label, kind_keys[texture->kind]))
        texture->kind++;
    if (texture->kind == GF_TEXTURE_FILE &&
        gf_path_has_extension(texture->file.path, ".cube")) {
        texture->kind = GF_TEXTURE_VOLUME;
        texture->volume = texture->file;
    }
    if (texture->bits != 8 && texture->bits != 16)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, "bits"),
                       "'bits' must be 8 or 16");
    if (texture->seeds.rows > 4)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, "seeds"),
                       "'seeds' takes at most 4 numbers, one for each channel");
    if (!texture->size.width && texture->kind != GF_TEXTURE_PLACEHOLDER) {
        const int side = texture->kind == GF_TEXTURE_COLOR ? 1 : 256;
        texture->size = (gf_size){side, side};
    }
    if (!gf_label_has(label, "data"))
        texture->data = texture->red_only ||
                        (gf_label_has(label, "srgb") && !texture->srgb);
    return check_keys_apply(texture, diags);
}

const gf_schema gf_texture_schema = {
    .title = "texture",
    .doc = "An image for shaders to sample. A file's name alone is short for "
           "`file`.",
    .size_bytes = sizeof(gf_texture),
    .fields = fields,
    .shorthand = "file",
    .one_of = kind_keys,
    .check = check_texture,
};
