/* encode.h: joins a sequence of PNG files into a clip. */
#ifndef GF_OUTPUT_CLIPS_ENCODE_H
#define GF_OUTPUT_CLIPS_ENCODE_H

#include "output/clips/clip.h"
#include "output/sequences/frame_list.h"
#include "output/write_guard.h"

typedef struct {
    const gf_destination *sequence;
    /* Empty is the whole scene that the frames are from. For frames of other
     * programs, it is from the first file to the last. */
    gf_frame_list frames;
    /* Needs the destination; a zero `fps` is the scene's, else 30. The size,
     * frame count and alpha come from the files. */
    gf_clip_desc clip;

    gf_write_guard *guard; /* the frames are added to it */

    /* Optional; called as each of `step_count` steps is done. */
    void (*progress)(void *context, size_t step_count);
    void *context;
    const char *sound; /* optional; a file that starts with frame 0 */
} gf_encode_desc;

/* Refuses gaps, and frames that differ in size or in how they were made.
 * Returns the number of frames in the clip, or 0 with an error. */
size_t gf_encode(const gf_encode_desc *desc, gf_diags *diags);

#endif
