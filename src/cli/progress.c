#include "cli/progress.h"

#include "base/cpu.h"
#include "base/file.h"
#include "base/text.h"
#include "base/units.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define TERMINAL_SECONDS 0.1
#define LOG_SECONDS 10.0

gf_progress gf_progress_start(bool quiet)
{
    /* Some CI systems give a job a terminal, and keep every redrawn line. */
    const char *terminal = getenv("TERM");
    return (gf_progress){
        .quiet = quiet,
        .terminal = isatty(STDERR_FILENO) && !getenv("CI") &&
                    !(terminal && gf_text_equals(terminal, "dumb")),
        .shown_seconds = gf_clock_seconds(),
    };
}

static void add_rate(gf_text *line, double rate, size_t steps_left)
{
    const long left = lround((double)steps_left / rate);
    gf_text_format(line, ", %.*f frames/s, ", rate < 10 ? 2 : 0, rate);
    if (left >= 3600)
        gf_text_format(line, "%ld:%02ld", left / 3600, left / 60 % 60);
    else
        gf_text_format(line, "%ld", left / 60);
    gf_text_format(line, ":%02ld left", left % 60);
}

static void show(gf_progress *progress, size_t total, double now)
{
    const size_t done = progress->made + progress->kept;
    total = total < done ? done : total;
    gf_text line = {0};
    gf_text_format(&line, "%zu/%zu (%zu%%)", done, total, 100 * done / total);
    if (progress->made > 1 && now > progress->first_seconds)
        add_rate(&line,
                 (double)(progress->made - 1) / (now - progress->first_seconds),
                 total - done);
    fprintf(stderr, progress->terminal ? "\r%s\033[K" : "%s\n", line.bytes);
    fflush(stderr);
    gf_text_clear(&line);
    progress->showing = progress->terminal;
    progress->shown_seconds = now;
}

void gf_progress_step(gf_progress *progress, size_t total, bool kept)
{
    const double now = gf_clock_seconds();
    if (kept)
        progress->kept++;
    else if (progress->made++ == 0)
        progress->first_seconds = now;
    if (!progress->quiet &&
        now - progress->shown_seconds >=
            (progress->terminal ? TERMINAL_SECONDS : LOG_SECONDS))
        show(progress, total, now);
}

void gf_progress_erase(gf_progress *progress)
{
    if (progress->showing) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    progress->showing = false;
}

void gf_progress_sum_up(gf_progress *progress, const char *path, size_t frames,
                        size_t kept, const char *details)
{
    gf_progress_erase(progress);
    if (progress->quiet || gf_text_equals(path, "-"))
        return;
    printf("wrote %zu frame%s to ", frames, frames == 1 ? "" : "s");
    gf_print_plain(stdout, path);
    if (kept)
        printf(", and kept %zu", kept);
    fputs(" (", stdout);
    gf_print_plain(stdout, details);
    puts(")");
    fflush(stdout);
}

void gf_progress_conclude(gf_progress *progress, const char *path,
                          size_t frames, size_t kept)
{
    gf_arena arena = {0};
    gf_progress_sum_up(progress, path, frames, kept,
                       gf_bytes_describe(&arena, gf_file_size(path)));
    gf_arena_clear(&arena);
}
