#include "media/media.h"

#include "media/ffmpeg.h"
#include "media/listing.h"

#include <unistd.h>

static bool read_tail(const char *path, gf_span origin, gf_listing *listing,
                      gf_diags *diags)
{
    const int fd = gf_file_open(path, origin, &listing->file_bytes, diags);
    if (fd < 0)
        return false;
    const size_t size = listing->file_bytes;
    uint8_t *tail = GF_NEW_ARRAY(&listing->arena, uint8_t, GF_TAIL_BYTES);
    const ssize_t got =
        pread(fd, tail, GF_TAIL_BYTES,
              size > GF_TAIL_BYTES ? (off_t)(size - GF_TAIL_BYTES) : 0);
    if (got < 0)
        gf_error_errno(diags, origin, "read", path);
    close(fd);
    listing->tail = tail;
    listing->tail_bytes = (size_t)got;
    return got >= 0;
}

static bool list_file(const char *path, gf_span origin, gf_listing *listing,
                      gf_diags *diags)
{
    gf_ffmpeg ffprobe = {0};
    bool good =
        gf_ffmpeg_start(&ffprobe,
                        &(gf_ffmpeg_desc){true, path, origin, "",
                                          .output_options = GF_LISTING_OPTIONS},
                        diags);
    gf_line_reader lines = {.fd = ffprobe.process.pipe_fd};
    char *line = NULL;
    while (good &&
           (good = gf_ffmpeg_read_line(&ffprobe, &lines, &line, diags)) && line)
        gf_listing_add(listing, line);
    good = good && gf_ffmpeg_finish(&ffprobe, diags);
    listing->length_guessed = ffprobe.length_guessed;
    listing->streamed = ffprobe.streamed;
    gf_ffmpeg_stop(&ffprobe);
    return good;
}

const gf_media *gf_media_probe(gf_inputs *inputs, const char *path,
                               gf_span origin, gf_diags *diags)
{
    gf_input *input = gf_inputs_note(inputs, path);
    if (input->media)
        return input->media;
    gf_media *media = GF_NEW(&inputs->arena, gf_media);
    media->path = input->path;
    gf_listing listing = {0};
    if (read_tail(media->path, origin, &listing, diags) &&
        list_file(media->path, origin, &listing, diags) &&
        gf_listing_describe(&listing, &inputs->arena, media, origin, diags))
        input->media = media;
    gf_arena_clear(&listing.arena);
    return input->media;
}

const gf_media *gf_media_probe_sound(gf_inputs *inputs, const char *path,
                                     gf_span origin, gf_diags *diags)
{
    const gf_media *media = gf_media_probe(inputs, path, origin, diags);
    if (!media || media->audio.channels)
        return media;
    gf_error(diags, GF_DIAG_BAD_VALUE, origin,
             "'%s' has no sound stream, and sound is needed here", path);
    return NULL;
}
