/* sink.h: where finished frames go. A kind of sink is a struct that starts
 * with a gf_sink; the pipeline calls its methods. */
#ifndef GF_OUTPUT_PIPELINE_SINK_H
#define GF_OUTPUT_PIPELINE_SINK_H

#include "base/file.h"
#include "image/png_write.h"

typedef struct {
    gf_image image;
    int number;      /* in the scene */
    size_t position; /* among the frames that the sink gets, from 0 */
} gf_frame;

/* One thread's encoded frame, and the memory that it reuses for the next.
 * Zero is empty. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
    gf_png_encoder *png;
    uint8_t *buffer;
} gf_packet;

/* Makes the packet `size` bytes of its own buffer, and returns them; NULL if
 * memory is short. The size must be the same each time. */
uint8_t *gf_packet_reserve(gf_packet *packet, size_t size, gf_diags *diags);

/* Encodes with the packet's own encoder. */
bool gf_packet_encode_png(gf_packet *packet, const gf_image *image,
                          const gf_png_desc *desc, gf_png_bytes *png,
                          gf_diags *diags);

void gf_packet_clear(gf_packet *packet);

typedef struct gf_sink gf_sink;

/* Decides what becomes of a sink's finished file. Zero commits it. */
typedef struct {
    /* Takes the file over, and leaves it as gf_atomic_file_commit() does. */
    bool (*take)(void *context, gf_atomic_file *file, gf_diags *diags);
    void *context;
} gf_file_taker;

/* Every method is optional. */
struct gf_sink {
    /* Tells whether a frame is there already, and so need not be made. */
    bool (*has)(const gf_sink *sink, int number);
    /* On several threads at once, in any order. May change the pixels. */
    bool (*encode)(const gf_sink *sink, gf_frame *frame, gf_packet *packet,
                   gf_diags *diags);
    /* After `encode`, on one thread at a time, in order of position. */
    bool (*append)(gf_sink *sink, const gf_frame *frame,
                   const gf_packet *packet, gf_diags *diags);
    /* After the last frame, unless anything has failed. */
    bool (*finish)(gf_sink *sink, gf_diags *diags);
    /* Releases what it holds, but not the sink, and drops unfinished work. */
    void (*clear)(gf_sink *sink);

    gf_sink *prepass; /* if set, the frames must pass through this first */
    size_t skip; /* how many frames to leave out after each that it takes */

    /* The caller's to set. */
    gf_file_taker taker;
    uint64_t digest; /* unless it is zero, each packet's hash is added to it */
};

/* A sink's files go through one of these. Any thread may call. */
bool gf_sink_commit(const gf_sink *sink, gf_atomic_file *file, gf_diags *diags);
bool gf_sink_write_file(const gf_sink *sink, const char *path,
                        const void *bytes, size_t size, gf_diags *diags);

/* How many it takes of so many frames. */
size_t gf_sink_taken(const gf_sink *sink, size_t frame_count);

/* Sinks come from malloc. NULL is accepted. */
void gf_sink_destroy(gf_sink *sink);

#endif
