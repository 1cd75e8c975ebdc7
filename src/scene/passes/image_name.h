/* image_name.h: what "photo", "world.depth" or "trail.previous" refers to. */
#ifndef GF_SCENE_PASSES_IMAGE_NAME_H
#define GF_SCENE_PASSES_IMAGE_NAME_H

#include "scene/reader/reader.h"

typedef enum {
    GF_NAMES_NO_IMAGE, /* no error: the value is something else */
    GF_NAMES_IMAGE,
    GF_NAMES_IMAGE_SIZE,     /* it ends in ".size" */
    GF_NAMES_IMAGE_STRAIGHT, /* it ends in ".straight" */
    GF_NAMES_SAMPLER,        /* a sampler's map with no `texture` */
    GF_NAMES_ERROR,
} gf_naming;

/* Resolves a name, a file's name, an input, or a map with `texture`. */
gf_naming gf_image_name_read(gf_reader *reader, gf_term term,
                             gf_image_ref *image);

/* Tells whether a name, which may be an input's, stands for a pass. */
bool gf_image_name_find_pass(gf_reader *reader, gf_scope *scope,
                             const char *name, size_t *index);

/* Returns the texture that an image is, or NULL if it is something else. */
const gf_texture *gf_image_texture(const gf_reader *reader,
                                   const gf_image_ref *image);

#endif
