/* exr_file.h: an OpenEXR file that is open for reading, and which of its
 * channels make the picture. */
#ifndef GF_IMAGE_CODECS_EXR_FILE_H
#define GF_IMAGE_CODECS_EXR_FILE_H

#include "image/codecs/exr.h"

#include <stdatomic.h>

enum { GF_EXR_NO_CHANNEL = -1 };

typedef struct {
    const gf_encoded *file;
    int fd;
    gf_exr_library exr;
    exr_context_t context;
    exr_storage_t storage;
    exr_compression_t compression;
    exr_attr_box2i_t data, display;
    int32_t chunk_width, chunk_height;
    const exr_attr_chlist_t *channels;
    int sources[4]; /* the index of the channel for each of R, G, B and A */
    bool as_halves; /* only gf_exr_decode_halves can decode it */
    /* Any thread may set these. The first message stays. */
    atomic_bool truncated, has_message;
    char message[200];
} gf_exr_file;

/* Reads the header, and refuses what cannot be decoded. Unless `fd` is
 * negative, the bytes come from there. The picture is the channel `grey`,
 * unless that is NULL. `self` must not move. Close it even after a failure. */
bool gf_exr_file_open(gf_exr_file *self, const gf_encoded *file, int fd,
                      const char *grey);
void gf_exr_file_close(gf_exr_file *self);

/* Gives all but the pixels, or an error if the picture is too large. */
bool gf_exr_file_shape(gf_exr_file *self, gf_image *shape);

/* These two need a shape first. A band is the rows that are worth a thread. */
int gf_exr_band_rows(const gf_exr_file *file);
/* Fills `rows` with those of the picture from `top` down. What lies above the
 * picture is checked with its first row, and the rest with its last. */
bool gf_exr_decode_rows(gf_exr_file *file, int top, const gf_image *rows,
                        int threads);

/* Fills the part of the whole picture that has data, or adds an error. */
bool gf_exr_decode_halves(gf_exr_file *file, const gf_image *image);

/* Adds the error that the library has given, and returns false. */
bool gf_exr_file_fail(const gf_exr_file *self);

#endif
