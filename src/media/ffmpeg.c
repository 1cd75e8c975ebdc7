#include "media/ffmpeg.h"

#include "base/file.h"
#include "base/text.h"
#include "base/workers.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The demuxers that read nothing but the file itself. Left out are playlists
 * and lists (hls, dash, concat, imf, sdp, image2), formats with files beside
 * them (mlv, vobsub), scripts, SVG, subtitles, and any that ffmpeg adds later.
 * mov follows its references only if it is told to. */
#define DEMUXERS                                                               \
    "mov,matroska,avi,asf,flv,mpeg,mpegts,mxf,nut,ogg,rm,dv,gxf,wtv,nsv,nuv,"  \
    "ivf,obu,av1,h261,h263,h264,hevc,vvc,m4v,mpegvideo,vc1,dirac,dnxhd,avs2,"  \
    "avs3,cavsvideo,mjpeg,mpjpeg,yuv4mpegpipe,gif,apng,flic,cine,ser,r3d,"     \
    "dhav,swf,bink,smk,roq,thp,4xm,ea,film_cpk,ipmovie,wsvqa,idcin,psxstr,"    \
    "iff,fits,ico,jpegxl_anim,bmp_pipe,dds_pipe,dpx_pipe,exr_pipe,gif_pipe,"   \
    "j2k_pipe,jpeg_pipe,jpegls_pipe,jpegxl_pipe,pam_pipe,pbm_pipe,pcx_pipe,"   \
    "pfm_pipe,pgm_pipe,phm_pipe,png_pipe,ppm_pipe,psd_pipe,qoi_pipe,sgi_pipe," \
    "sunrast_pipe,tiff_pipe,webp_pipe,xbm_pipe,xpm_pipe,xwd_pipe,"             \
    "wav,w64,aiff,au,caf,flac,mp3,aac,loas,ac3,eac3,dts,dtshd,truehd,mlp,amr," \
    "ape,tak,tta,wv,shn,mpc,mpc8,dsf,oma,voc,sox,ircam,nistsphere,xwma,adx"

gf_strings gf_ffmpeg_split(gf_arena *arena, char *options)
{
    gf_strings words = {0};
    char *rest = NULL;
    for (const char *word = strtok_r(options, " ", &rest); word;
         word = strtok_r(NULL, " ", &rest))
        *GF_PUSH(arena, &words) = word;
    *GF_PUSH(arena, &words) = NULL;
    return words;
}

static bool run(gf_ffmpeg *ffmpeg, const gf_ffmpeg_desc *desc, int fd,
                gf_diags *diags)
{
    gf_arena arena = {0};
    /* ffprobe only warns of a packet that is cut short. */
    const gf_strings words = gf_ffmpeg_split(
        &arena,
        gf_arena_format(
            &arena,
            "ffmpeg %s -protocol_whitelist file -format_whitelist " DEMUXERS
            " %s -i file:" GF_PROCESS_FILE " %s",
            desc->probe ? "-loglevel repeat+level+warning"
                        : "-loglevel repeat+level+error -nostdin",
            desc->input_options, desc->output_options));
    words.items[0] = desc->probe ? "ffprobe" : "ffmpeg";
    gf_diags own = {0};
    const bool started = gf_process_start(
        &ffmpeg->process,
        &(gf_process_desc){words.items, fd, desc->second_fd,
                           .read_output = true,
                           .idle_limit_seconds = GF_DEFAULT_TIMEOUT_SECONDS},
        &own);
    if (!started) {
        gf_error(diags, own.items[0].code, desc->origin,
                 "ffmpeg is needed to read '%s': %s", desc->path,
                 own.items[0].message);
        gf_hint(diags, "install the package ffmpeg");
    }
    gf_diags_clear(&own);
    gf_arena_clear(&arena);
    return started;
}

bool gf_ffmpeg_start(gf_ffmpeg *ffmpeg, const gf_ffmpeg_desc *desc,
                     gf_diags *diags)
{
    gf_ffmpeg_stop(ffmpeg);
    *ffmpeg = (gf_ffmpeg){.path = desc->path, .origin = desc->origin};
    size_t size = 0;
    const int fd = gf_file_open(desc->path, desc->origin, &size, diags);
    if (fd < 0)
        return false;
    const bool started = run(ffmpeg, desc, fd, diags);
    close(fd);
    return started;
}

ssize_t gf_ffmpeg_read(gf_ffmpeg *ffmpeg, void *bytes, size_t size,
                       gf_diags *diags)
{
    gf_process *process = &ffmpeg->process;
    size_t done = 0;
    for (ssize_t got = 1; got && done < size; done += (size_t)got) {
        got = gf_process_read(process, process->pipe_fd, (char *)bytes + done,
                              size - done, diags);
        if (got < 0)
            return -1;
    }
    return (ssize_t)done;
}

bool gf_ffmpeg_read_line(gf_ffmpeg *ffmpeg, gf_line_reader *reader, char **line,
                         gf_diags *diags)
{
    const size_t room = sizeof reader->bytes - 1;
    for (ssize_t got = 1;; reader->end += (size_t)got) {
        const size_t held = reader->end - reader->start;
        *line = reader->bytes + reader->start;
        const char *end = memchr(*line, '\n', held);
        if (end || !got || held == room) {
            const size_t length = end ? (size_t)(end - *line) : held;
            (*line)[length] = '\0';
            reader->start += length + (end != NULL);
            *line = held ? *line : NULL;
            return true;
        }
        memmove(reader->bytes, *line, held);
        reader->start = 0;
        reader->end = held;
        got = gf_process_read(&ffmpeg->process, reader->fd,
                              reader->bytes + held, room - held, diags);
        if (got < 0)
            return false;
    }
}

bool gf_media_damaged(const char *path, gf_span origin, gf_diags *diags,
                      const char *reason, ...)
{
    gf_arena arena = {0};
    va_list arguments;
    va_start(arguments, reason);
    gf_error(diags, GF_DIAG_SYNTAX, origin, "'%s' is damaged or cut short: %s",
             path, gf_arena_vformat(&arena, reason, arguments));
    va_end(arguments);
    gf_hint(diags, "converting it with ffmpeg saves what can be read");
    gf_arena_clear(&arena);
    return false;
}

/* Errors that say nothing about pictures or samples. */
static bool is_harmless(const char *message)
{
    static const char *const starts[] = {
        "Application provided invalid, non monotonically", /* of our pipe */
        "unable to decode APP fields", /* many webcams' JPEG */
        "mmco: unref short failure",   /* H.264 that starts in an open group */
        "Unsupported codec with id",   /* a stream of data */
        "Incorrect BOM value",         /* ID3 tags, as are the next two */
        "Error reading comment frame",
        "Error reading lyrics",
    };
    for (size_t i = 0; i < GF_COUNT(starts); i++) {
        if (gf_text_starts(message, starts[i]))
            return true;
    }
    return false;
}

static bool blames_the_build(const char *message)
{
    return strstr(message, "No such filter") ||
           strstr(message, "no decoder found") ||
           gf_text_starts(message, "Decoder (") ||
           gf_text_starts(message, "Unknown decoder") ||
           gf_text_starts(message, "Unrecognized option");
}

static bool refuse_format(const gf_ffmpeg *ffmpeg, const char *line,
                          gf_diags *diags)
{
    line += *line == '[';
    gf_error(diags, GF_DIAG_BAD_VALUE, ffmpeg->origin,
             "'%s' is in ffmpeg's format '%.*s', which a scene may not read",
             ffmpeg->path, (int)strcspn(line, " "), line);
    gf_hint(diags, "playlists and the like could open other files or the "
                   "network; name the video or the sound itself");
    return false;
}

/* A line is "[who @ address] [level] message"; the first part is optional. */
static bool judge(gf_ffmpeg *ffmpeg, const char *line, gf_diags *diags)
{
    ffmpeg->streamed |= strstr(line, "Ignoring maximum wav data size") != NULL;
    ffmpeg->length_guessed |= strstr(line, "Estimating duration") != NULL;
    const char *level = strstr(line, "[error] ");
    level = level ? level : strstr(line, "[fatal] ");
    if (!level && !ffmpeg->streamed && strstr(line, "] Packet corrupt"))
        return gf_media_damaged(ffmpeg->path, ffmpeg->origin, diags,
                                "a packet is incomplete");
    const char *message = level ? strchr(level, ' ') + 1 : NULL;
    if (!message || is_harmless(message))
        return true;
    if (strstr(message, "not on whitelist"))
        return refuse_format(ffmpeg, line, diags);
    if (gf_text_starts(message, "file:" GF_PROCESS_FILE))
        return GF_FAIL(diags, GF_DIAG_SYNTAX, ffmpeg->origin,
                       "'%s' is no image, video or sound that can be read, or "
                       "is damaged",
                       ffmpeg->path);
    if (blames_the_build(message)) {
        gf_error(diags, GF_DIAG_BAD_VALUE, ffmpeg->origin,
                 "this ffmpeg cannot read '%s': %s", ffmpeg->path, message);
        gf_hint(diags, "a full build of version 5.1 or later is needed");
        return false;
    }
    return gf_media_damaged(ffmpeg->path, ffmpeg->origin, diags,
                            "%s says \"%s\"", ffmpeg->process.name, message);
}

bool gf_ffmpeg_check(gf_ffmpeg *ffmpeg, gf_diags *diags)
{
    for (;;) {
        char line[1024];
        const ssize_t got = pread(ffmpeg->process.log_fd, line, sizeof line - 1,
                                  ffmpeg->log_read_bytes);
        const char *end = got > 0 ? memchr(line, '\n', (size_t)got) : NULL;
        if (!end && got != sizeof line - 1)
            return true; /* the rest of the line is still to come */
        const ssize_t length = end ? end - line : got;
        line[length] = '\0';
        ffmpeg->log_read_bytes += length + (end != NULL);
        if (!judge(ffmpeg, line, diags))
            return false;
    }
}

bool gf_ffmpeg_finish(gf_ffmpeg *ffmpeg, gf_diags *diags)
{
    int status = 0;
    if (!gf_process_await(&ffmpeg->process, &status, diags) ||
        !gf_ffmpeg_check(ffmpeg, diags))
        return false;
    if (WIFSIGNALED(status))
        return GF_FAIL(diags, GF_DIAG_CRASH, ffmpeg->origin,
                       "%s died (%s) while reading '%s'", ffmpeg->process.name,
                       strsignal(WTERMSIG(status)), ffmpeg->path);
    return status == 0 ||
           GF_FAIL(diags, GF_DIAG_IO, ffmpeg->origin,
                   "%s failed with status %d while reading '%s'",
                   ffmpeg->process.name, WEXITSTATUS(status), ffmpeg->path);
}

void gf_ffmpeg_stop(gf_ffmpeg *ffmpeg)
{
    gf_process_clear(&ffmpeg->process);
}
