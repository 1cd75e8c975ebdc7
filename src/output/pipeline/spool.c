#include "output/pipeline/spool.h"

#include "output/pipeline/accumulator.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    gf_sink sink;
    gf_atomic_file file;
    GF_LIST(size_t) ends; /* of each frame's PNG */
    gf_frame_list numbers;
    gf_pixel_format format;
    gf_size size; /* at which frames are read */
    gf_arena arena;
} spool;

static bool compress(const gf_sink *sink, gf_frame *frame, gf_packet *packet,
                     gf_diags *diags)
{
    (void)sink;
    gf_png_bytes png;
    if (!gf_packet_encode_png(packet, &frame->image, &(gf_png_desc){0}, &png,
                              diags))
        return false;
    packet->bytes = png.bytes;
    packet->size = png.size;
    return true;
}

static size_t start_of(const spool *self, size_t position)
{
    return position ? self->ends.items[position - 1] : 0;
}

static bool append(gf_sink *sink, const gf_frame *frame,
                   const gf_packet *packet, gf_diags *diags)
{
    spool *self = (spool *)sink;
    const size_t end = start_of(self, frame->position) + packet->size;
    *GF_PUSH(&self->arena, &self->ends) = end;
    *GF_PUSH(&self->arena, &self->numbers) = frame->number;
    self->format = frame->image.format;
    if (gf_file_write_all(self->file.fd, packet->bytes, packet->size))
        return true;
    gf_error_errno(diags, GF_NOWHERE, "store the frames of", self->file.path);
    return false;
}

static void clear(gf_sink *sink)
{
    spool *self = (spool *)sink;
    gf_atomic_file_discard(&self->file);
    gf_arena_clear(&self->arena);
}

gf_sink *gf_spool_create(const char *neighbour, gf_diags *diags)
{
    spool *self = gf_memory_require(malloc(sizeof *self));
    *self =
        (spool){.sink = {.encode = compress, .append = append, .clear = clear}};
    if (gf_atomic_file_open(&self->file, neighbour, diags))
        return &self->sink;
    gf_sink_destroy(&self->sink);
    return NULL;
}

static bool decompress(const spool *self, size_t position, gf_image *image,
                       gf_diags *diags)
{
    const size_t start = start_of(self, position),
                 size = self->ends.items[position] - start;
    uint8_t *bytes = gf_memory_require(malloc(size));
    bool read =
        pread(self->file.fd, bytes, size, (off_t)start) == (ssize_t)size;
    if (!read)
        gf_error_errno(diags, GF_NOWHERE, "read the frames of",
                       self->file.path);
    read = read && gf_image_decode(bytes, size, self->file.path, GF_NOWHERE,
                                   image, diags);
    free(bytes);
    return read;
}

static bool read_frame(void *context, gf_frame *frame, gf_diags *diags)
{
    const spool *self = context;
    const gf_size to = self->size;
    gf_image_clear(&frame->image);
    if (!decompress(self, (size_t)frame->number, &frame->image, diags))
        return false;
    frame->number = self->numbers.items[frame->number];
    gf_image whole = frame->image;
    if (whole.width == to.width && whole.height == to.height)
        return true;
    frame->image = (gf_image){0};
    const bool scaled = gf_accumulator_shrink(&whole, to, &frame->image, diags);
    gf_image_clear(&whole);
    return scaled;
}

gf_frame_source gf_spool_frames(gf_sink *sink, gf_size size)
{
    spool *self = (spool *)sink;
    self->size = size;
    return (gf_frame_source){self, size, self->format, .read = read_frame};
}
