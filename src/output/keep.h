/* keep.h: leaves a still or a clip as it is when a new one would show the same,
 * so that version control sees no change. Bytes may differ where pixels do not:
 * in notes, and with an encoder's version and number of threads. */
#ifndef GF_OUTPUT_KEEP_H
#define GF_OUTPUT_KEEP_H

#include "output/clips/clip.h"

typedef struct {
    bool still;
    /* Of all that the encoder was given, or zero. A clip that has
     * GF_CLIP_BLANK_SEAL is sealed with a hash of this and of its own bytes. */
    uint64_t digest;
    bool compact;       /* a larger file is replaced, whatever it shows */
    uint64_t max_bytes; /* and so is one above this, unless it is zero */
} gf_keep_desc;

/* Starts the `digest` of a new sink for this clip, if its format needs one, and
 * has the sink commit its file as below. */
void gf_keep_clip(gf_sink *sink, const gf_clip_desc *clip);

/* Commits `file`; or, if the one at its path shows the same, discards it and
 * gives that one the present time, for the sake of Make. */
bool gf_keep_commit(gf_atomic_file *file, const gf_keep_desc *desc,
                    bool *unchanged, gf_diags *diags);

#endif
