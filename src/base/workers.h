/* workers.h: jobs in supervised child processes.
 *
 * The supervisor starts no thread and loads no GL. A worker takes one job
 * after another, so it can keep a context, and dies with the supervisor. After
 * a crash, a time-out or a GF_DIAG_DEVICE error it is replaced, which costs
 * that one job. Each leads a process group, so whatever it starts ends with it.
 * A worker ends without running exit handlers: a driver needs no teardown. */
#ifndef GF_BASE_WORKERS_H
#define GF_BASE_WORKERS_H

#include "base/diag.h"

enum { GF_DEFAULT_TIMEOUT_SECONDS = 120 };

typedef struct gf_worker gf_worker;

typedef struct {
    size_t job_count;
    int worker_count;       /* at least 1 */
    double timeout_seconds; /* for each step; zero is no limit */
    void *context;          /* each worker gets its own copy through fork */

    /* In a worker. What it adds to `diags` reaches `finished`. */
    void (*run)(void *context, size_t job, gf_worker *worker, gf_diags *diags);
    /* Optional; in a worker that has no more jobs. */
    void (*leave)(void *context);

    /* Optional; in the supervisor, before a job starts. A job that is not
     * wanted neither runs nor finishes. */
    bool (*wanted)(void *context, size_t job);
    /* Optional; in the supervisor, for each gf_worker_send(). The bytes are
     * aligned for any type and terminated, and last until it returns. */
    void (*received)(void *context, size_t job, const void *bytes, size_t size);
    /* In the supervisor, once for each job, as they end. A crash or a time-out
     * arrives as an error that names the step. */
    void (*finished)(void *context, size_t job, const gf_diags *diags);
} gf_workers_desc;

/* Starts the jobs in order and waits for them. Returns false with an error if
 * workers cannot be started or a signal ended the run; no child is left. */
bool gf_workers_run(const gf_workers_desc *desc, gf_diags *diags);

/* Tells whether Ctrl-C or another signal to stop ended the latest run. */
bool gf_workers_interrupted(void);

/* Says what the worker does now, as in "drawing frame 7", and restarts its
 * time-out. Cheap enough for each frame. A NULL worker is accepted. */
void gf_worker_step(gf_worker *worker, const char *format, ...) GF_PRINTF(2, 3);

/* Stops the time-out until the next step, for waits that are not the scene's
 * doing, such as a slow reader of our output. A NULL worker is accepted. */
void gf_worker_rest(gf_worker *worker);

/* Makes this job the worker's last, since it leaves the process unfit for
 * others. */
void gf_worker_retire(gf_worker *worker);

/* Sends plain data to the supervisor. Any of the worker's threads may call. */
void gf_worker_send(gf_worker *worker, const void *bytes, size_t size);

#endif
