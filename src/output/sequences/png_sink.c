#include "output/sequences/png_sink.h"

#include "output/sequences/sequence.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    gf_sink sink;
    gf_png_sink_desc desc;
    int claim_fd;
    atomic_bool lost_alpha;
} png_sink;

/* A power cut or a broken copy can leave a good stamp on a damaged file. */
static bool has_frame(const gf_sink *sink, int number)
{
    const gf_png_sink_desc *desc = &((const png_sink *)sink)->desc;
    gf_arena arena = {0};
    const char *path = gf_destination_path(&arena, desc->destination, number);
    gf_stamp found;
    const bool has = gf_stamp_read(path, number, &found) &&
                     found.fingerprint == desc->stamp.fingerprint &&
                     found.driver == desc->stamp.driver &&
                     gf_image_is_intact(path);
    gf_arena_clear(&arena);
    return has;
}

/* A PNG's encoder keeps its buffers from frame to frame. */
static bool write_still(const gf_sink *sink, const char *path,
                        const gf_image *image, const gf_still_desc *still,
                        gf_packet *packet, gf_diags *diags)
{
    gf_png_bytes png;
    if (still->format == GF_STILL_PNG)
        return gf_packet_encode_png(packet, image, &still->how, &png, diags) &&
               gf_sink_write_file(sink, path, png.bytes, png.size, diags);
    if (still->format == GF_STILL_JPEG && gf_image_is_translucent(image))
        ((png_sink *)sink)->lost_alpha = true;
    gf_blob file;
    const bool written =
        gf_still_encode(image, still, &file, diags) &&
        gf_sink_write_file(sink, path, file.bytes, file.size, diags);
    gf_blob_clear(&file);
    return written;
}

static bool write_frame(const gf_sink *sink, gf_frame *frame, gf_packet *packet,
                        gf_diags *diags)
{
    const gf_png_sink_desc *desc = &((const png_sink *)sink)->desc;
    gf_arena arena = {0};
    gf_stamp stamp = desc->stamp;
    stamp.frame = frame->number;
    gf_png_note notes[1 + GF_PROVENANCE_NOTES] = {
        gf_stamp_note(&arena, &stamp)};
    const size_t note_count =
        1 + gf_provenance_notes(desc->provenance, notes + 1);
    const gf_png_desc how = {.effort = desc->effort,
                             .threads = desc->threads,
                             .notes = notes,
                             .note_count = note_count};
    const char *path =
        gf_destination_path(&arena, desc->destination, frame->number);
    const gf_still_desc still = {desc->destination->format, desc->quality, how};
    const bool written =
        write_still(sink, path, &frame->image, &still, packet, diags);
    gf_arena_clear(&arena);
    return written;
}

static bool warn_of_alpha(gf_sink *sink, gf_diags *diags)
{
    const png_sink *self = (png_sink *)sink;
    if (self->lost_alpha) {
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "'%s' cannot hold alpha, so the picture is laid over black",
                 self->desc.destination->path);
        gf_hint(diags, ".png, .webp and .exr keep it");
    }
    return true;
}

static void release_claim(gf_sink *sink)
{
    const png_sink *self = (png_sink *)sink;
    if (self->claim_fd >= 0)
        close(self->claim_fd);
}

gf_sink *gf_png_sink_create(const gf_png_sink_desc *desc, gf_diags *diags)
{
    int claim_fd = -1;
    if (!gf_file_make_folders(desc->destination->folder, diags) ||
        (desc->destination->kind == GF_OUT_SEQUENCE &&
         !gf_sequence_claim(desc->destination, desc->stamp.fingerprint,
                            &claim_fd, diags)))
        return NULL;
    png_sink *self = gf_memory_require(malloc(sizeof *self));
    *self = (png_sink){
        .sink = {.has = desc->resume ? has_frame : NULL,
                 .encode = write_frame,
                 .finish = warn_of_alpha,
                 .clear = release_claim},
        .desc = *desc,
        .claim_fd = claim_fd,
    };
    return &self->sink;
}
