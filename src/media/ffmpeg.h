/* ffmpeg.h: runs ffmpeg or ffprobe on one file, and judges what it says. */
#ifndef GF_MEDIA_FFMPEG_H
#define GF_MEDIA_FFMPEG_H

#include "base/process.h"

/* Zero is stopped. */
typedef struct {
    gf_process process;
    const char *path;
    gf_span origin;
    off_t log_read_bytes;
    bool length_guessed; /* ffprobe has no length that it can believe */
    bool streamed;       /* a WAV file from a pipe, which gives none */
} gf_ffmpeg;

/* Options are words with spaces between them, and never hold anything that a
 * user wrote. */
typedef struct {
    bool probe;       /* run ffprobe */
    const char *path; /* retained */
    gf_span origin;
    const char *input_options, *output_options;
    int second_fd; /* optional; it is ffmpeg's pipe:4 */
} gf_ffmpeg_desc;

/* Splits options in place into an argument vector, which NULL ends. */
gf_strings gf_ffmpeg_split(gf_arena *arena, char *options);

bool gf_ffmpeg_start(gf_ffmpeg *ffmpeg, const gf_ffmpeg_desc *desc,
                     gf_diags *diags);

/* Fills `bytes` from its output. Returns how many, which are fewer only at the
 * end; or -1 on failure. */
ssize_t gf_ffmpeg_read(gf_ffmpeg *ffmpeg, void *bytes, size_t size,
                       gf_diags *diags);

/* Fails if it has complained of the file since the last call. */
bool gf_ffmpeg_check(gf_ffmpeg *ffmpeg, gf_diags *diags);

/* After the end of its output: fails unless all went well. */
bool gf_ffmpeg_finish(gf_ffmpeg *ffmpeg, gf_diags *diags);

void gf_ffmpeg_stop(gf_ffmpeg *ffmpeg);

/* Adds the error for a damaged file, and yields false. */
bool gf_media_damaged(const char *path, gf_span origin, gf_diags *diags,
                      const char *reason, ...) GF_PRINTF(4, 5);

/* Lines from a pipe of the program. Zero but for `fd` is new. */
typedef struct {
    int fd;
    size_t start, end;
    char bytes[1 << 14];
} gf_line_reader;

/* Sets `*line` to the next, or to NULL at the end. It lasts until the next
 * call. One that is too long comes in pieces. */
bool gf_ffmpeg_read_line(gf_ffmpeg *ffmpeg, gf_line_reader *reader, char **line,
                         gf_diags *diags);

#endif
