/* progress.h: how far a job has come, on standard error. A terminal gets one
 * line that is redrawn; anything else, a plain line now and then. */
#ifndef GF_CLI_PROGRESS_H
#define GF_CLI_PROGRESS_H

#include "base/diag.h"

typedef struct {
    bool quiet, terminal, showing;
    double shown_seconds;
    double
        first_seconds; /* when the first step was made, which starts the rate */
    size_t made, kept;
} gf_progress;

gf_progress gf_progress_start(bool quiet);

/* Counts one of about `total` steps. A kept one does not add to the rate. */
void gf_progress_step(gf_progress *progress, size_t total, bool kept);

/* Makes way for other output. */
void gf_progress_erase(gf_progress *progress);

/* Prints "wrote N frames to PATH (DETAILS)" on standard output, unless that is
 * where the frames went. */
void gf_progress_sum_up(gf_progress *progress, const char *path, size_t frames,
                        size_t kept, const char *details);

/* The same, with the file's size for details. */
void gf_progress_conclude(gf_progress *progress, const char *path,
                          size_t frames, size_t kept);

#endif
