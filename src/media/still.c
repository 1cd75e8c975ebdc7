#include "media/still.h"

#include "base/builtin.h"
#include "image/file_info.h"
#include "media/video.h"

#include <string.h>

bool gf_media_takes(const char *path)
{
    return !gf_builtin_is_path(path) && gf_file_exists(path) &&
           !gf_image_can_decode(path);
}

bool gf_media_read_still(gf_inputs *inputs, const char *path, bool data,
                         gf_span origin, gf_image *image, gf_diags *diags)
{
    const gf_media *media = gf_media_probe(inputs, path, origin, diags);
    if (!media)
        return false;
    if (media->video.frame_count != 1) {
        gf_error(diags, GF_DIAG_BAD_VALUE, origin,
                 "'%s' is a %s, and a still image is needed here", path,
                 media->video.frame_count ? "video" : "sound");
        gf_hint(diags, "it plays as the `file` of a texture");
        return false;
    }
    gf_video *video = gf_video_open(media, data, origin, diags);
    gf_image frame;
    const bool read = video && gf_video_read(video, 0, &frame, diags) &&
                      gf_image_create(image, frame.width, frame.height,
                                      frame.format, origin, diags);
    if (read)
        memcpy(image->top_row, frame.top_row,
               (size_t)frame.stride_bytes * (size_t)frame.height);
    gf_video_close(video);
    return read;
}
