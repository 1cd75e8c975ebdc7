/* row_reader.h: hands out any image from the top down, some rows at a time.
 * An EXR and the usual PNG are never held whole. One thread at a time. */
#ifndef GF_IMAGE_ROW_READER_H
#define GF_IMAGE_ROW_READER_H

#include "image/codecs/exr_stream.h"
#include "image/png_stream.h"

typedef struct {
    gf_image shape; /* size, format and opacity, without pixels */
    gf_image whole; /* see gf_row_reader_load() */
    int threads;    /* that may decode; zero means one */
    /* The rest is private. Rows come from a stream, or else from `whole`. */
    const char *path;
    int fd, next_row;
    gf_png_stream *png;
    gf_exr_stream *exr;
} gf_row_reader;

/* `path` or `image` must outlive the reader. Close it even after a failure. */
bool gf_row_reader_open(gf_row_reader *reader, const char *path,
                        gf_diags *diags);
void gf_row_reader_view(gf_row_reader *reader, const gf_image *image);

/* Before any row is read: decodes all of them into `whole`, which the caller
 * may then read, or flip. */
bool gf_row_reader_load(gf_row_reader *reader, gf_diags *diags);

/* Fills `rows`, which has the width and format of `shape`. A damaged file may
 * only fail with its last rows. */
bool gf_row_reader_next(gf_row_reader *reader, const gf_image *rows,
                        gf_diags *diags);

/* Reads up to the first rows in which two pictures differ by a bit. Pictures
 * of other sizes or formats differ. Returns false also after an error. */
bool gf_row_reader_equals(gf_row_reader *a, gf_row_reader *b, gf_diags *diags);

/* Goes back to the top. Only for a picture of floats. */
void gf_row_reader_rewind(gf_row_reader *reader);

void gf_row_reader_close(gf_row_reader *reader);

#endif
