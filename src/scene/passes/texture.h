/* texture.h: an image that shaders sample, as a scene describes it. */
#ifndef GF_SCENE_PASSES_TEXTURE_H
#define GF_SCENE_PASSES_TEXTURE_H

#include "scene/reader/schema.h"

typedef enum {
    GF_FILTER_LINEAR,
    GF_FILTER_NEAREST,
    GF_FILTER_MIPMAP,
    GF_FILTER_DOWNSCALE, /* mipmaps, but none coarser than the frame */
} gf_filter;

typedef enum {
    GF_WRAP_CLAMP,
    GF_WRAP_REPEAT,
    GF_WRAP_MIRROR,
    GF_WRAP_BORDER,
} gf_wrap;

typedef struct {
    gf_filter filter;
    gf_wrap wrap;
    double border[4]; /* what GF_WRAP_BORDER reads beyond the edges */
    /* No key sets the rest. */
    bool compare;    /* a shadow sampler reads it */
    bool has_wrap_v; /* else `wrap` serves for v too */
    gf_wrap wrap_v;
    /* Exceptions to GF_FILTER_LINEAR and GF_FILTER_MIPMAP. */
    bool nearest_magnify, nearest_minify, nearest_level;
} gf_sampling;

/* Reads `border` into a gf_sampling whose `wrap` has been read. */
bool gf_sampling_read_border(gf_reader *reader, const gf_node *node,
                             void *sampling);

/* The rows for the member `sampling` of `object`; zero is the default. */
#define GF_SAMPLING_ROW(object, member)                                        \
    .key = #member, .type = GF_FIELD_ENUM,                                     \
    .offset = offsetof(object, sampling.member),                               \
    .choices = gf_##member##_names
#define GF_SAMPLING_FIELDS(object)                                             \
    {GF_SAMPLING_ROW(object, filter),                                          \
     .doc = "How it is sampled between pixels; by default `linear`. "          \
            "`downscale` is `linear`, but filters an image that is larger "    \
            "than the frame down to the frame's size."},                       \
        {GF_SAMPLING_ROW(object, wrap),                                        \
         .doc = "How it is sampled beyond its edges; by default `clamp`."},    \
    {                                                                          \
        .key = "border", .type = GF_FIELD_CUSTOM,                              \
        .offset = offsetof(object, sampling), .read = gf_sampling_read_border, \
        .type_doc = "colour",                                                  \
        .doc = "What `wrap: border` reads beyond the edges; by default "       \
               "transparent black."                                            \
    }

typedef enum {
    GF_TEXTURE_FILE,
    GF_TEXTURE_SEQUENCE,
    GF_TEXTURE_CUBE,
    GF_TEXTURE_VOLUME,
    GF_TEXTURE_ARRAY,
    GF_TEXTURE_NOISE,
    GF_TEXTURE_GRADIENT,
    GF_TEXTURE_COLOR,
    GF_TEXTURE_PLACEHOLDER,
} gf_texture_kind;

typedef GF_LIST(gf_file_ref) gf_file_refs;

typedef enum {
    GF_LISTEN_ANALYSER,
    GF_LISTEN_WAVE,
    GF_LISTEN_SPECTRUM
} gf_listen;

typedef enum { GF_NOISE_PERLIN, GF_NOISE_WHITE } gf_noise_kind;

typedef enum {
    GF_GRADIENT_UP,
    GF_GRADIENT_RIGHT,
    GF_GRADIENT_RADIAL,
} gf_gradient_direction;

typedef struct {
    gf_label label;
    gf_texture_kind kind; /* derived: which of the next keys was given */
    gf_file_ref file;
    gf_file_ref sequence; /* a pattern such as clip/%04d.png */
    gf_file_ref cube[6];  /* +X, -X, +Y, -Y, +Z, -Z */
    gf_file_ref volume;   /* a .cube LUT, or in Shadertoy's .bin layout */
    gf_file_refs array;   /* the layers, or one pattern that numbers them */
    gf_noise_kind noise;
    gf_table gradient; /* rows of position, r, g, b, a */
    double color[4];
    int placeholder; /* which test card */

    gf_size size; /* of a generated texture */
    int slices;   /* above 1, noise is a volume */
    int octaves, cells;
    double persistence;
    gf_table seeds; /* one for each channel; empty derives them from the name */
    gf_gradient_direction direction;
    gf_rate fps;      /* of a sequence; zero is the scene's */
    int bits;         /* of a generated texture: 8 or 16 */
    gf_listen listen; /* if it shows a sound; see gf_texture_listens() */
    int samples;      /* the width of a wave or a spectrum */

    gf_sampling sampling;
    bool srgb, red_only;
    bool data; /* it holds numbers, so no colour profile applies */
    bool flip; /* turns a file upside down */
} gf_texture;

static inline bool gf_texture_is_from_files(const gf_texture *texture)
{
    return texture->kind == GF_TEXTURE_FILE ||
           texture->kind == GF_TEXTURE_SEQUENCE ||
           texture->kind == GF_TEXTURE_CUBE ||
           texture->kind == GF_TEXTURE_VOLUME ||
           texture->kind == GF_TEXTURE_ARRAY;
}

extern const gf_schema gf_texture_schema;
extern const char *const gf_filter_names[];
extern const char *const gf_wrap_names[];

#endif
