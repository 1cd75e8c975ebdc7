/* inputs.h: the files that one scene reads.
 * Everything that can change a picture is read through here, so that --watch
 * knows what to watch and --resume knows when a frame is out of date.
 * One thread at a time. */
#ifndef GF_BASE_INPUTS_H
#define GF_BASE_INPUTS_H

#include "base/file.h"
#include "base/string_map.h"

enum { GF_SOURCE_MAX_BYTES = 16 << 20 };

typedef struct gf_media gf_media;
typedef struct gf_envelope gf_envelope;

typedef struct {
    const char *path;
    uint64_t hash;               /* of the contents; 0 if they were not read */
    const gf_source *source;     /* if it was read as text */
    const gf_media *media;       /* if it was probed as a video or a sound */
    const gf_envelope *envelope; /* if its loudness was measured */
} gf_input;

/* The hash of a file's contents, which is 0 if it cannot be read. One that was
 * only looked for, or is streamed, is read now, a block at a time. */
uint64_t gf_input_hash(const gf_input *input);

/* Zero is empty. Sources, and the scene read from them, live in `arena`. */
typedef struct {
    gf_arena arena;
    GF_LIST(gf_input) files; /* also those that were looked for in vain */
    gf_string_map by_path;   /* indices into `files` */
} gf_inputs;

/* Reads a text file once, however often it is asked for. Returns NULL with an
 * error at `origin` if it is missing, too large or not text. */
const gf_source *gf_inputs_text(gf_inputs *inputs, const char *path,
                                gf_span origin, gf_diags *diags);

/* Reads a binary file into a blob that the caller clears. */
bool gf_inputs_blob(gf_inputs *inputs, const char *path, gf_span origin,
                    gf_blob *blob, gf_diags *diags);

/* Notes a file that the caller reads for itself. The result lasts until the
 * next file is noted. */
gf_input *gf_inputs_note(gf_inputs *inputs, const char *path);

/* Looks for a file, and notes that the answer matters. */
bool gf_inputs_exists(gf_inputs *inputs, const char *path);

void gf_inputs_clear(gf_inputs *inputs);

/* Returns a copy of `text` as a source: byte-order mark dropped, CRLF and CR
 * turned into LF. */
const gf_source *gf_source_create(gf_arena *arena, const char *path,
                                  const char *text, size_t length);

#endif
