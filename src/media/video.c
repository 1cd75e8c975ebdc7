/* Seeking is exact in few formats, so nothing here trusts it. ffmpeg reports
 * the stamp of each frame that it decodes on a second pipe. A run that has
 * missed its key frame, or has complained, is tried again from further back. */
#include "media/video.h"

#include "base/text.h"
#include "media/ffmpeg.h"
#include "media/pixels.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NONE SIZE_MAX

enum {
    /* Starting ffmpeg takes as long as passing over this many bytes of frames.
     */
    RESTART_BYTES = 48 << 20,
    LEAST_FRAME_BYTES = 64 << 10,
    /* A video of up to this size is kept, once it has repeated. */
    KEPT_BYTES = 64 << 20,
};

/* One run of ffmpeg. Frames are named by their index. */
typedef struct {
    gf_ffmpeg ffmpeg;
    gf_line_reader stamps;
    size_t key;        /* that it has sought; 0 if it decodes from the start */
    size_t first_sent; /* the pixels of earlier frames are not sent */
    size_t latest;     /* that it has decoded, or NONE */
    size_t next;       /* announced but not yet taken, or NONE */
    bool anchored;     /* it has been through a key frame */
    bool ended;
} run;

struct gf_video {
    const gf_media *media;
    gf_span origin;
    gf_arena arena;
    gf_pixel_route route;
    run run;
    bool seeking_failed;
    uint8_t *bytes;       /* of `run.latest`, if that was sent */
    const uint8_t *shown; /* those of the frame that was sought */
    gf_image image;
    size_t last_read;
    uint8_t *kept; /* the bytes of all frames, where `is_kept` says so */
    bool *is_kept;
};

static bool is_running(const gf_video *video)
{
    return video->run.ffmpeg.process.name != NULL;
}

static void stop(gf_video *video)
{
    if (is_running(video))
        close(video->run.stamps.fd);
    gf_ffmpeg_stop(&video->run.ffmpeg);
}

gf_video *gf_video_open(const gf_media *media, bool data, gf_span origin,
                        gf_diags *diags)
{
    gf_video *video = gf_memory_require(calloc(1, sizeof *video));
    video->media = media;
    video->origin = origin;
    const gf_size size = media->video.size;
    if (gf_pixel_route_choose(&video->arena, media, data, &video->route, origin,
                              diags) &&
        gf_image_create(&video->image, size.width, size.height,
                        video->route.format, origin, diags)) {
        video->image.opaque = video->route.opaque;
        video->bytes = malloc(video->route.frame_bytes);
        if (video->bytes)
            return video;
        gf_error(diags, GF_DIAG_LIMIT, origin, "out of memory for '%s'",
                 media->path);
    }
    gf_video_close(video);
    return NULL;
}

void gf_video_close(gf_video *video)
{
    if (!video)
        return;
    stop(video);
    gf_image_clear(&video->image);
    gf_arena_clear(&video->arena);
    free(video->bytes);
    free(video->kept);
    free(video);
}

static const char *input_options(gf_arena *arena, const gf_video_stream *stream,
                                 size_t key)
{
    /* ffmpeg's own decoders for VP8 and VP9 leave alpha out. */
    const char *decoder = !stream->alpha_beside ? ""
                          : gf_text_equals(stream->codec, "vp9")
                              ? "-c:v libvpx-vp9"
                          : gf_text_equals(stream->codec, "vp8") ? "-c:v libvpx"
                                                                 : "";
    const double seconds =
        (double)stream->frames[key].stamp * stream->tick_seconds;
    return gf_arena_format(
        arena, "-xerror -copyts -flags +bitexact %s %s", decoder,
        key ? gf_arena_format(arena,
                              "-noaccurate_seek -seek_timestamp 1 -ss %.0fus",
                              ceil(seconds * 1e6))
            : "");
}

/* The filter that prints stamps does so only for frames with metadata. */
static const char *output_options(gf_arena *arena, const gf_video *video,
                                  size_t first_sent)
{
    const gf_video_stream *stream = &video->media->video;
    return gf_arena_format(
        arena,
        "-map 0:%d -fps_mode passthrough -vf %smetadata=add:k:1,"
        "metadata=print:k:direct=1:file=pipe\\\\:4,trim=start_pts=%" PRId64
        ",%s -f rawvideo -avioflags direct -flush_packets 1 pipe:1",
        stream->index, stream->counted ? "settb=1,setpts=N," : "",
        stream->frames[first_sent].stamp, video->route.filters);
}

static bool start(gf_video *video, size_t key, size_t first_sent,
                  gf_diags *diags)
{
    stop(video);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        gf_error_errno(diags, video->origin, "decode", video->media->path);
        return false;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    video->run = (run){.stamps.fd = ends[0],
                       .key = key,
                       .first_sent = first_sent,
                       .latest = NONE,
                       .next = NONE,
                       .anchored = key == 0};
    gf_arena arena = {0};
    const gf_ffmpeg_desc desc = {
        .path = video->media->path,
        .origin = video->origin,
        .input_options = input_options(&arena, &video->media->video, key),
        .output_options = output_options(&arena, video, first_sent),
        .second_fd = ends[1],
    };
    const bool started = gf_ffmpeg_start(&video->run.ffmpeg, &desc, diags);
    gf_arena_clear(&arena);
    close(ends[1]);
    if (!started)
        close(ends[0]);
    return started;
}

static int compare_stamp(const void *stamp, const void *frame)
{
    const int64_t x = *(const int64_t *)stamp;
    const int64_t y = ((const gf_video_frame *)frame)->stamp;
    return (x > y) - (x < y);
}

/* Finds `run.next`, or else that the run has ended. A line that announces a
 * frame reads "frame:0 pts:1001 pts_time:0.0417". */
static bool await_next(gf_video *video, gf_diags *diags)
{
    run *now = &video->run;
    const gf_video_stream *stream = &video->media->video;
    while (now->next == NONE && !now->ended) {
        char *line = NULL;
        if (!gf_ffmpeg_read_line(&now->ffmpeg, &now->stamps, &line, diags))
            return false;
        now->ended = !line;
        if (!line)
            return gf_ffmpeg_finish(&now->ffmpeg, diags);
        const char *field = strstr(line, "pts:");
        if (!field)
            continue;
        const int64_t stamp = strtoll(field + strlen("pts:"), NULL, 10);
        const gf_video_frame *frame =
            bsearch(&stamp, stream->frames, stream->frame_count, sizeof *frame,
                    compare_stamp);
        if (!frame ||
            (now->latest != NONE && frame <= &stream->frames[now->latest]))
            return gf_media_damaged(video->media->path, video->origin, diags,
                                    "its frames do not match its timestamps");
        now->next = (size_t)(frame - stream->frames);
    }
    return true;
}

static bool fail_early_end(const gf_video *video, size_t index, gf_diags *diags)
{
    return gf_media_damaged(video->media->path, video->origin, diags,
                            "frame %zu of its %zu cannot be decoded", index,
                            video->media->video.frame_count);
}

static bool take_next(gf_video *video, gf_diags *diags)
{
    run *now = &video->run;
    now->latest = now->next;
    now->next = NONE;
    now->anchored |= video->media->video.frames[now->latest].key;
    if (now->latest < now->first_sent)
        return true;
    const size_t size = video->route.frame_bytes;
    const ssize_t got = gf_ffmpeg_read(&now->ffmpeg, video->bytes, size, diags);
    return got == (ssize_t)size ||
           (got >= 0 && gf_ffmpeg_finish(&now->ffmpeg, diags) &&
            fail_early_end(video, now->latest, diags));
}

/* Not every packet gives a frame: the second field of a picture does not, nor
 * does one that leans on frames before the file's start. The frame before it
 * then stays on show, or else the first one does. */
static bool advance(gf_video *video, size_t index, gf_diags *diags)
{
    run *now = &video->run;
    while (now->latest == NONE || now->latest < index) {
        if (!await_next(video, diags))
            return false;
        if (now->ended || (now->next > index && now->latest != NONE))
            break;
        if (!take_next(video, diags))
            return false;
    }
    const bool last = index == video->media->video.frame_count - 1;
    if (!gf_ffmpeg_check(&now->ffmpeg, diags))
        return false;
    if (now->latest == NONE || !now->anchored ||
        (now->key && now->latest > index) ||
        (now->ended && now->latest + last < index))
        return fail_early_end(video, index, diags);
    const size_t shown = now->latest;
    return shown >= now->first_sent || (start(video, now->key, shown, diags) &&
                                        advance(video, shown, diags));
}

static size_t key_at_or_before(const gf_video *video, size_t index)
{
    while (index && !video->media->video.frames[index].key)
        index--;
    return video->seeking_failed ? 0 : index;
}

static bool is_worth_continuing(const gf_video *video, size_t index)
{
    const size_t latest = video->run.latest;
    if (!is_running(video) || latest > index)
        return false;
    const size_t bytes = video->route.frame_bytes;
    const size_t reach =
        RESTART_BYTES / (bytes > LEAST_FRAME_BYTES ? bytes : LEAST_FRAME_BYTES);
    return index <= latest + reach + 1 ||
           key_at_or_before(video, index) <= latest + reach + 1;
}

/* Only a run from the start of the file has the last word on damage. */
static bool decode(gf_video *video, size_t index, gf_diags *diags)
{
    bool fresh = !is_worth_continuing(video, index);
    size_t key = fresh ? key_at_or_before(video, index) : video->run.key;
    for (int tries = 0; key; tries++, fresh = true) {
        gf_diags ignored = {0};
        const bool decoded = (!fresh || start(video, key, index, &ignored)) &&
                             advance(video, index, &ignored);
        gf_diags_clear(&ignored);
        if (decoded)
            return true;
        video->seeking_failed = tries > 0;
        key = key_at_or_before(video, key - 1);
    }
    if ((!fresh || start(video, 0, index, diags)) &&
        advance(video, index, diags))
        return true;
    stop(video);
    return false;
}

/* Starting ffmpeg for each lap of a short loop would cost more than the rest.
 */
static void keep_if_repeating(gf_video *video, size_t index)
{
    const size_t count = video->media->video.frame_count;
    if (!video->kept && index < video->last_read &&
        count <= KEPT_BYTES / video->route.frame_bytes) {
        video->kept = malloc(count * video->route.frame_bytes);
        video->is_kept = GF_NEW_ARRAY(&video->arena, bool, count);
    }
    video->last_read = index;
}

bool gf_video_seek(gf_video *video, size_t index, gf_diags *diags)
{
    keep_if_repeating(video, index);
    const size_t size = video->route.frame_bytes;
    uint8_t *bytes = video->kept ? video->kept + index * size : video->bytes;
    video->shown = bytes;
    if (video->kept && video->is_kept[index])
        return true;
    if (!decode(video, index, diags))
        return false;
    if (video->kept) {
        memcpy(bytes, video->bytes, size);
        video->is_kept[index] = true;
    }
    return true;
}

gf_image gf_video_rows(gf_video *video, int first, int count)
{
    gf_image view = video->image;
    view.height = count;
    view.storage = NULL;
    gf_pixel_route_finish(&video->route, video->shown, first, &view);
    return view;
}

bool gf_video_is_opaque(const gf_video *video)
{
    return video->route.opaque;
}

bool gf_video_read(gf_video *video, size_t index, gf_image *image,
                   gf_diags *diags)
{
    if (!gf_video_seek(video, index, diags))
        return false;
    *image = gf_video_rows(video, 0, video->image.height);
    return true;
}
