#include "media/media.h"

#include "media/ffmpeg.h"
#include "media/listing.h"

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
    listing->file_bytes = ffprobe.file_bytes;
    listing->length_unknown = ffprobe.length_unknown;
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
    if (list_file(media->path, origin, &listing, diags) &&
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
