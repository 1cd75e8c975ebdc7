/* destination.h: what OUT means, and the file names that follow from it. */
#ifndef GF_OUTPUT_SEQUENCES_DESTINATION_H
#define GF_OUTPUT_SEQUENCES_DESTINATION_H

#include "base/diag.h"
#include "base/frame_pattern.h"
#include "image/still.h"

#define GF_NAME_MARK "{name}"

typedef enum {
    GF_OUT_SEQUENCE, /* a folder or a pattern */
    GF_OUT_PICTURE,  /* one still */
    GF_OUT_MP4,
    GF_OUT_WEBM,
    GF_OUT_GIF,
    GF_OUT_WEBP,
    GF_OUT_APNG,
    GF_OUT_Y4M,
    GF_OUT_MOV,
} gf_out_kind;

typedef struct {
    gf_out_kind kind;
    gf_still_format format; /* of a sequence or a picture */
    const char *path;   /* the file, or a sequence as it is shown to users */
    const char *folder; /* that holds the files; NULL for standard output */
    gf_frame_pattern pattern; /* of the names of a sequence's files */
    bool named;               /* it is one file, whose name was given in full */
} gf_destination;

/* Reads OUT for the input called `name`, which replaces any GF_NAME_MARK. With
 * no mark, each of `several` inputs gets a folder of its own. */
bool gf_destination_parse(gf_arena *arena, const char *out, const char *name,
                          bool several, gf_destination *destination,
                          gf_diags *diags);

/* For a job that has only one picture: makes a .webp file a still. */
void gf_destination_prefer_still(gf_destination *destination);

static inline bool gf_destination_is_clip(const gf_destination *destination)
{
    return destination->kind >= GF_OUT_MP4;
}

/* Tells whether a still is named as this frame of a folder would be, with four
 * digits or more. Farms write frames so, one to a job, and `encode` joins them:
 * each needs a true stamp. */
bool gf_destination_names_frame(const gf_destination *destination, int frame);

/* The path of one frame of a sequence, or of the one picture. */
const char *gf_destination_path(gf_arena *arena,
                                const gf_destination *destination, int frame);

#endif
