/* shadertoy.h: a Shadertoy shader, whichever way it was saved. */
#ifndef GF_IMPORT_SHADERTOY_H
#define GF_IMPORT_SHADERTOY_H

#include "import/host_pass.h"

enum {
    GF_TOY_CHANNELS = 4,
    GF_TOY_MAX_PASSES = 16, /* the site allows six that draw */
    GF_TOY_CUBE_SIDE = 1024,
};

typedef enum {
    GF_TOY_NOTHING,
    GF_TOY_TEXTURE,
    GF_TOY_CUBEMAP,
    GF_TOY_VOLUME,
    GF_TOY_KEYBOARD,
    GF_TOY_AUDIO,
    GF_TOY_VIDEO,
    GF_TOY_WEBCAM,
    GF_TOY_BUFFER,
} gf_toy_kind;

typedef struct {
    gf_toy_kind kind;
    gf_span span;
    const char *path; /* on the site; NULL if the user supplies the image */
    const char *id;   /* of the pass that it may read */
    const char *filter, *wrap;
    bool vflip;
} gf_toy_channel;

/* In the order that they run. */
typedef enum {
    GF_TOY_BUFFER_PASS,
    GF_TOY_CUBE_PASS,
    GF_TOY_IMAGE_PASS,
} gf_toy_pass_kind;

typedef struct {
    gf_toy_pass_kind kind;
    const char *name, *id;
    const gf_source *code;
    gf_toy_channel channels[GF_TOY_CHANNELS];
} gf_toy_pass;

typedef struct {
    const gf_toy_channel *channel;
    const char *name;
} gf_toy_image;

typedef struct {
    gf_doc *doc;
    gf_sources common;
    gf_glsl_variables own_uniforms;        /* that a single file declares */
    bool has_main;                         /* it is a whole shader */
    gf_toy_pass passes[GF_TOY_MAX_PASSES]; /* in the order that they run */
    size_t pass_count;
    GF_LIST(gf_toy_image) images; /* those in the document so far */
} gf_toy;

bool gf_shadertoy_is_json(const gf_source *source);

/* Reads the API's JSON or a browser export. */
bool gf_shadertoy_read_json(gf_doc *doc, gf_toy *toy);

const char *gf_toy_channel_name(int number);
const char *gf_toy_sampler_type(const gf_toy_channel *channel);

/* Gives `pass` the sampler, size and time of one of the reader's channels. */
bool gf_shadertoy_bind(gf_toy *toy, const gf_toy_pass *reader, int number,
                       gf_host_pass *pass);

/* Declares the file, placeholder or input that a texture, cubemap, volume,
 * video, webcam or music channel shows. Returns its name, or NULL with an
 * error. */
const char *gf_shadertoy_media(gf_doc *doc, const gf_toy_channel *channel);

/* Declares the keyboard's image, and returns its name; or NULL. It shows
 * the parameters named key_*. */
const char *gf_shadertoy_keyboard(gf_doc *doc);

#endif
