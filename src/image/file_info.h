/* file_info.h: what a file is, found without decoding its pixels. */
#ifndef GF_IMAGE_FILE_INFO_H
#define GF_IMAGE_FILE_INFO_H

#include "image/color_profile.h"

typedef enum {
    GF_PICTURE_NONE,
    GF_PICTURE_READABLE,    /* by gf_image_decode */
    GF_PICTURE_UNSUPPORTED, /* any other image or video */
} gf_picture_kind;

/* Goes by the extension, in any letter case, and by the first bytes. A file
 * that is named as a readable one is not opened. */
gf_picture_kind gf_picture_kind_of(const char *path);

/* Tells whether a file is for gf_image_decode, which will read it or say best
 * what is wrong with it, rather than for a decoder of video. */
bool gf_image_can_decode(const char *path);

/* Tells whether a file is named as an EXR, and is `unsupported`. */
bool gf_image_is_unsupported(const char *path);

typedef struct {
    bool animated;
    bool unsupported; /* a sound EXR of a kind that cannot be decoded */
    bool is_exr, has_other_channels; /* than those of its picture */
    gf_color_profile profile;        /* the caller clears it */
} gf_image_info;

/* What cannot be read is left zero, for the decoder to report. */
gf_image_info gf_image_info_read(const char *path);

#endif
