/* png_write.h: encodes RGBA8 and RGBA16 images as PNG. An opaque image is
 * stored without alpha. The bytes do not depend on the number of threads. */
#ifndef GF_IMAGE_PNG_WRITE_H
#define GF_IMAGE_PNG_WRITE_H

#include "base/cpu.h"
#include "base/file.h"
#include "image/image.h"

typedef enum {
    GF_PNG_FAST,    /* for frames */
    GF_PNG_COMPACT, /* for files that are committed */
} gf_png_effort;

/* A text chunk. Notes are written before the pixels. */
typedef struct {
    const char *keyword, *text;
} gf_png_note;

typedef struct {
    gf_png_effort effort;
    int threads; /* zero is one */
    const gf_png_note *notes;
    size_t note_count;
    gf_cpu unused_cpu; /* features to do without, for tests */
} gf_png_desc;

/* Keeps its buffers from one image to the next. One thread at a time. */
typedef struct gf_png_encoder gf_png_encoder;

typedef struct {
    const uint8_t *bytes; /* the whole file */
    size_t size;
    const uint8_t *stream; /* within it, the data of the only IDAT chunk */
    size_t stream_size;
} gf_png_bytes;

gf_png_encoder *gf_png_encoder_create(void);
void gf_png_encoder_destroy(gf_png_encoder *encoder);

/* `png` points into the encoder, and lasts until it is used again. */
bool gf_png_encode(gf_png_encoder *encoder, const gf_image *image,
                   const gf_png_desc *desc, gf_png_bytes *png, gf_diags *diags);

/* Encodes one image and writes it whole or not at all. */
bool gf_png_write(const char *path, const gf_image *image,
                  const gf_png_desc *desc, gf_write_mode mode, gf_diags *diags);

/* Puts the length, type and CRC around `size` bytes of data that already lie 8
 * bytes into `chunk`. Returns where the next chunk starts. */
uint8_t *gf_png_close_chunk(uint8_t *chunk, const char type[4], size_t size);

/* Returns the text of a note in a PNG file, or in any other that still.h has
 * encoded, reading no pixels; NULL if the file or the note cannot be read. */
const char *gf_png_read_note(gf_arena *arena, const char *path,
                             const char *keyword);

#endif
