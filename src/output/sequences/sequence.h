/* sequence.h: keeps the frames of different renders apart in a folder. */
#ifndef GF_OUTPUT_SEQUENCES_SEQUENCE_H
#define GF_OUTPUT_SEQUENCES_SEQUENCE_H

#include "output/sequences/destination.h"
#include "output/sequences/frame_list.h"
#include "output/write_guard.h"

#include <stdint.h>

/* Lists, in order, the frames that files in the folder are named for. */
bool gf_sequence_list(gf_arena *arena, const gf_destination *sequence,
                      gf_frame_list *frames, gf_diags *diags);

/* Fails unless `frames`, which is sorted, may be written, and no file that is
 * named like a frame is an input. A job that resumes may also replace files
 * that were cut off before their stamp, as by a power cut; they hold no pixels.
 */
bool gf_sequence_check(const gf_destination *sequence,
                       const gf_frame_list *frames, bool resume,
                       gf_write_guard *guard, gf_diags *diags);

/* Fails if another process has claimed these names for another fingerprint. The
 * claim lasts until `*fd` is closed; that is -1 if none could be made. */
bool gf_sequence_claim(const gf_destination *sequence, uint64_t fingerprint,
                       int *fd, gf_diags *diags);

typedef struct {
    const gf_frame_list *frames; /* of the job, in all its shards; sorted */
    uint64_t fingerprint;
    bool whole_scene; /* so the job replaces whatever was rendered before */
    gf_write_guard *guard;
} gf_sequence_job;

/* Deals with files that are named like frames but are not the job's. If it is a
 * whole scene, those that goldframe made from another fingerprint are removed.
 * A warning names what was removed and what stays. */
bool gf_sequence_clean_up(const gf_destination *sequence,
                          const gf_sequence_job *job, gf_diags *diags);

#endif
