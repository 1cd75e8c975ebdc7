/* process.h: another program, fed through a pipe. No shell is involved. It is
 * killed if the thread that started it ends, so none outlives a crash. */
#ifndef GF_BASE_PROCESS_H
#define GF_BASE_PROCESS_H

#include "base/diag.h"

#include <sys/types.h>

/* The name under which the program finds the file that it is handed. */
#define GF_PROCESS_FILE "/dev/fd/3"

/* Zero is no process. */
typedef struct {
    const char *name;
    pid_t pid;
    int input_fd, log_fd;
    double idle_limit_seconds;
} gf_process;

/* Runs `arguments[0]`, which is retained, from PATH. `arguments` ends with
 * NULL. An absent program is a GF_DIAG_MISSING_FILE. One that keeps us
 * waiting for `idle_limit_seconds` without using a CPU has hung, and fails. */
bool gf_process_start(gf_process *process, const char *const *arguments,
                      int file_fd, double idle_limit_seconds, gf_diags *diags);

/* Writes to its input. If it has stopped reading, the error says why. */
bool gf_process_feed(gf_process *process, const void *bytes, size_t size,
                     gf_diags *diags);

/* Closes its input and waits. It has failed unless it exits with 0 and has
 * printed nothing; the error quotes what it printed. */
bool gf_process_finish(gf_process *process, gf_diags *diags);

/* Kills it if it still runs, and leaves no process. */
void gf_process_clear(gf_process *process);

#endif
