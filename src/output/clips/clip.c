#include "output/clips/clip_format.h"

#include "base/workers.h"
#include "media/ffmpeg.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The samples wait in a file with no name. Two pipes could each wait for the
 * other, and this way a damaged sound is found before any frame is drawn. */
bool gf_clip_prepare_sound(gf_clip *clip, gf_diags *diags)
{
    const gf_soundtrack *sound = clip->desc.sound;
    return !sound || !sound->parts.count ||
           (gf_atomic_file_open(&clip->samples, clip->file.path, diags) &&
            gf_soundtrack_write(sound, clip->desc.fps, &clip->samples, diags));
}

/* ffmpeg gets the temporary file as a descriptor, so no file name ever meets
 * its rules for options, protocols and patterns. Without -xerror it can exit
 * with 0 after a failed write. */
bool gf_clip_start_ffmpeg(gf_clip *clip, const char *pixel_format, gf_size size,
                          gf_diags *diags, const char *options, ...)
{
    gf_arena arena = {0};
    va_list arguments;
    va_start(arguments, options);
    const char *format_options = gf_arena_vformat(&arena, options, arguments);
    va_end(arguments);
    const gf_rate fps = clip->desc.fps;
    /* With no limit to interleaving, its order does not depend on timing.
     * With no queues, the sound cannot run ahead and pile up in memory. */
    const char *sound =
        !clip->samples.path
            ? ""
            : gf_arena_format(&arena,
                              "-thread_queue_size 0 -f s16le -ar %d -ac 2 -i "
                              "file:" GF_PROCESS_SECOND_FILE
                              " -max_interleave_delta 0 -flags:a +bitexact",
                              GF_SOUNDTRACK_RATE);
    const gf_strings words = gf_ffmpeg_split(
        &arena,
        gf_arena_format(&arena,
                        "ffmpeg -nostdin -loglevel error -xerror -y "
                        "-thread_queue_size 0 -f rawvideo -pixel_format %s "
                        "-video_size %dx%d "
                        "-framerate %d/%zu -i pipe:0 %s -fflags +bitexact %s "
                        "file:" GF_PROCESS_FILE,
                        pixel_format, size.width, size.height, fps.numerator,
                        (size_t)fps.denominator * (clip->sink.skip + 1), sound,
                        format_options));
    words.items[0] = "ffmpeg"; /* the name must outlive the arena */
    const gf_process_desc process = {
        words.items, clip->file.fd, clip->samples.path ? clip->samples.fd : 0,
        .idle_limit_seconds = clip->desc.timeout_seconds};
    const bool started = gf_process_start(&clip->ffmpeg, &process, diags);
    if (!started)
        gf_hint(diags, "install the package ffmpeg; .apng and .y4m files need "
                       "no other program");
    gf_arena_clear(&arena);
    return started;
}

static bool hint_not_written(const gf_clip *clip, gf_diags *diags)
{
    gf_hint(diags, "'%s' was not written; any earlier file is untouched",
            clip->desc.destination->path);
    return false;
}

bool gf_clip_write(gf_clip *clip, const void *bytes, size_t size,
                   gf_diags *diags)
{
    if (clip->ffmpeg.name)
        return gf_process_feed(&clip->ffmpeg, bytes, size, diags) ||
               hint_not_written(clip, diags);
    if (gf_file_write_all(clip->file.fd, bytes, size))
        return true;
    gf_error_errno(diags, GF_NOWHERE, "write",
                   clip->file.path ? clip->file.path : "standard output");
    return false;
}

bool gf_clip_await_ffmpeg(gf_clip *clip, gf_diags *diags)
{
    if (!clip->ffmpeg.pid)
        return true;
    if (!gf_process_finish(&clip->ffmpeg, diags))
        return hint_not_written(clip, diags);
    if (lseek(clip->file.fd, 0, SEEK_END) > 0)
        return true;
    gf_error(diags, GF_DIAG_IO, GF_NOWHERE, "ffmpeg wrote nothing");
    return hint_not_written(clip, diags);
}

bool gf_clip_finish(gf_sink *sink, gf_diags *diags)
{
    gf_clip *clip = (gf_clip *)sink;
    return gf_clip_await_ffmpeg(clip, diags) &&
           (!clip->file.path || gf_sink_commit(sink, &clip->file, diags));
}

bool gf_clip_finish_marked(gf_clip *clip, const char *mark, size_t size,
                           gf_diags *diags)
{
    if (!gf_clip_await_ffmpeg(clip, diags))
        return false;
    if (lseek(clip->file.fd, 0, SEEK_END) >= 0 &&
        gf_file_write_all(clip->file.fd, mark, size))
        return gf_clip_finish(&clip->sink, diags);
    gf_error_errno(diags, GF_NOWHERE, "write", clip->file.path);
    return false;
}

/* The mark is a free box. */
bool gf_clip_finish_boxes(gf_sink *sink, gf_diags *diags)
{
    static const char mark[] = "\0\0\0\x27"
                               "free" GF_CLIP_BLANK_SEAL;
    return gf_clip_finish_marked((gf_clip *)sink, mark, sizeof mark - 1, diags);
}

long gf_clip_delay(const gf_clip *clip, size_t position, int ticks_a_second,
                   long most)
{
    const gf_rate fps = clip->desc.fps;
    const double step = (double)clip->sink.skip + 1;
    const double first = (double)position * step;
    const double end = fmin(first + step, (double)clip->desc.frame_count);
    const double ticks = round(gf_rate_seconds(fps, end * ticks_a_second)) -
                         round(gf_rate_seconds(fps, first * ticks_a_second));
    const int least = ticks_a_second / clip->most_fps;
    return (long)fmin(fmax(ticks, least), (double)most);
}

void gf_clip_limit_rate(gf_clip *clip, int most_fps, gf_diags *diags)
{
    const double fps = 1 / gf_rate_seconds(clip->desc.fps, 1);
    const double step = ceil(fps / most_fps - 1e-9);
    clip->most_fps = most_fps;
    if (step <= 1)
        return;
    clip->sink.skip = (size_t)step - 1;
    gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
             "browsers slow this format down above %d fps, so '%s' drops "
             "frames: it keeps 1 in %.0f, at %.4g fps, and its length",
             most_fps, clip->desc.destination->path, step, fps / step);
}

static bool append_packet(gf_sink *sink, const gf_frame *frame,
                          const gf_packet *packet, gf_diags *diags)
{
    (void)frame;
    return gf_clip_write((gf_clip *)sink, packet->bytes, packet->size, diags);
}

static void clear_clip(gf_sink *sink)
{
    gf_clip *clip = (gf_clip *)sink;
    gf_process_clear(&clip->ffmpeg);
    gf_atomic_file_discard(&clip->file);
    gf_atomic_file_discard(&clip->samples);
    gf_sink_destroy(sink->prepass);
    gf_palette_destroy(clip->palette);
}

static bool open_file(gf_clip *clip, gf_diags *diags)
{
    const gf_destination *destination = clip->desc.destination;
    if (destination->folder)
        return gf_file_make_folders(destination->folder, diags) &&
               gf_atomic_file_open(&clip->file, destination->path, diags);
    clip->file.fd = STDOUT_FILENO;
    if (!isatty(STDOUT_FILENO))
        return true;
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
             "will not write video to a terminal");
    gf_hint(diags, "pipe '-o -' into an encoder, or give a file name");
    return false;
}

gf_sink *gf_clip_create(const gf_clip_desc *desc, gf_diags *diags)
{
    static bool (*const openers[])(gf_clip *, gf_diags *) = {
        [GF_OUT_MP4] = gf_clip_open_mp4,   [GF_OUT_WEBM] = gf_clip_open_webm,
        [GF_OUT_GIF] = gf_clip_open_gif,   [GF_OUT_WEBP] = gf_clip_open_webp,
        [GF_OUT_APNG] = gf_clip_open_apng, [GF_OUT_Y4M] = gf_clip_open_y4m,
        [GF_OUT_MOV] = gf_clip_open_mov,
    };
    gf_clip *clip = gf_memory_require(malloc(sizeof *clip));
    *clip = (gf_clip){
        .sink = {.append = append_packet,
                 .finish = gf_clip_finish,
                 .clear = clear_clip},
        .desc = *desc,
    };
    if (!desc->quality)
        clip->desc.quality = GF_DEFAULT_QUALITY;
    if (desc->timeout_seconds == 0)
        clip->desc.timeout_seconds = GF_DEFAULT_TIMEOUT_SECONDS;
    if (open_file(clip, diags) && openers[desc->destination->kind](clip, diags))
        return &clip->sink;
    gf_sink_destroy(&clip->sink);
    return NULL;
}
