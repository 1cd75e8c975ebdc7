/* png_sink.h: writes each frame as a stamped still, in the destination's
 * format, whole or not at all. */
#ifndef GF_OUTPUT_SEQUENCES_PNG_SINK_H
#define GF_OUTPUT_SEQUENCES_PNG_SINK_H

#include "image/provenance.h"
#include "output/pipeline/sink.h"
#include "output/sequences/destination.h"
#include "output/sequences/stamp.h"

typedef struct {
    const gf_destination *destination; /* a sequence or a picture; retained */
    gf_stamp stamp;                    /* but for the frame's number */
    gf_provenance provenance;          /* its strings are retained */
    bool resume; /* keep intact files that have the same stamp */
    int quality; /* as in gf_still_desc */
    gf_png_effort effort;
    int threads; /* for one frame */
} gf_png_sink_desc;

/* Creates the folder. Fails while another run writes other pictures to the same
 * names; runs with one fingerprint, such as shards, may overlap. */
gf_sink *gf_png_sink_create(const gf_png_sink_desc *desc, gf_diags *diags);

#endif
