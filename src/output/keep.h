/* keep.h: leaves a still or a clip as it is when a new one would show the same,
 * so that version control sees no change. Bytes may differ where pixels do not:
 * in notes, and with an encoder's version and number of threads. */
#ifndef GF_OUTPUT_KEEP_H
#define GF_OUTPUT_KEEP_H

#include "base/file.h"
#include "output/sequences/destination.h"

typedef struct {
    gf_out_kind kind;
    /* Of all that the encoder was given. A clip that has GF_CLIP_BLANK_SEAL is
     * sealed with a hash of this and of its own bytes. */
    uint64_t digest;
    bool compact;       /* a larger file is replaced, whatever it shows */
    uint64_t max_bytes; /* and so is one above this, unless it is zero */
} gf_keep_desc;

/* Tells whether files of this kind have a use for `digest`. */
bool gf_keep_needs_digest(gf_out_kind kind);

/* Commits `file`; or, if the one at its path shows the same, discards it and
 * gives that one the present time, for the sake of Make. */
bool gf_keep_commit(gf_atomic_file *file, const gf_keep_desc *desc,
                    bool *unchanged, gf_diags *diags);

#endif
