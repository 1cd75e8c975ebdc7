/* inputs.h: the files that one scene reads.
 * Everything that can change a picture is read through here, so that --watch
 * knows what to watch and --resume knows when a frame is out of date.
 * One thread at a time. */
#ifndef GF_BASE_INPUTS_H
#define GF_BASE_INPUTS_H

#include "base/file.h"
#include "base/string_map.h"

enum { GF_SOURCE_MAX_BYTES = 16 << 20 };

typedef struct {
    const char *path;
    uint64_t hash;           /* of the contents; 0 if they were not read */
    const gf_source *source; /* if it was read as text */
} gf_input;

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

/* Looks for a file, and notes that the answer matters. */
bool gf_inputs_exists(gf_inputs *inputs, const char *path);

void gf_inputs_clear(gf_inputs *inputs);

/* Returns a copy of `text` as a source: byte-order mark dropped, CRLF and CR
 * turned into LF. */
const gf_source *gf_source_create(gf_arena *arena, const char *path,
                                  const char *text, size_t length);

#endif
