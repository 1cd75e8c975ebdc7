/* process.h: another program, fed or read through a pipe. No shell is involved.
 * It is killed if the thread that started it ends, so none outlives a crash. */
#ifndef GF_BASE_PROCESS_H
#define GF_BASE_PROCESS_H

#include "base/diag.h"

#include <sys/types.h>

/* The names under which the program finds the files that it is handed. */
#define GF_PROCESS_FILE "/dev/fd/3"
#define GF_PROCESS_SECOND_FILE "/dev/fd/4"

/* Zero is no process. */
typedef struct {
    const char *name;
    pid_t pid;
    int pipe_fd; /* to its input, or from its output */
    int log_fd;  /* a file of whatever else it has printed */
    double idle_limit_seconds;
} gf_process;

typedef struct {
    /* The first is retained, and found in PATH. NULL ends them. */
    const char *const *arguments;
    int file_fd;
    int second_fd;    /* optional */
    bool read_output; /* otherwise we feed its input */
    /* One that keeps us waiting this long without using a CPU has hung. */
    double idle_limit_seconds;
} gf_process_desc;

/* An absent program is a GF_DIAG_MISSING_FILE. */
bool gf_process_start(gf_process *process, const gf_process_desc *desc,
                      gf_diags *diags);

/* Waits for up to `size` bytes from `fd`, which is its `pipe_fd` or another
 * non-blocking pipe that it writes to. Returns how many: 0 at the end, or -1 on
 * failure. */
ssize_t gf_process_read(gf_process *process, int fd, void *bytes, size_t size,
                        gf_diags *diags);

/* Closes its pipe and waits. `status` is as from waitpid(). */
bool gf_process_await(gf_process *process, int *status, gf_diags *diags);

/* Writes to its input. If it has stopped reading, the error says why. */
bool gf_process_feed(gf_process *process, const void *bytes, size_t size,
                     gf_diags *diags);

/* Closes its input and waits. It has failed unless it exits with 0 and has
 * printed nothing; the error quotes what it printed. */
bool gf_process_finish(gf_process *process, gf_diags *diags);

/* Kills it if it still runs, and leaves no process. */
void gf_process_clear(gf_process *process);

#endif
