#include "base/workers.h"
#include "support/test.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JOBS = 6, LARGE_BYTES = 3 << 20 };

typedef struct {
    int finishes[JOBS];
    gf_diags diags[JOBS];
    size_t bytes[JOBS];
    pid_t pids[JOBS];
    int signal_number;
} ledger;

static void finished(void *context, size_t job, const gf_diags *diags)
{
    ledger *seen = context;
    seen->finishes[job]++;
    gf_diags_add_all(&seen->diags[job], diags);
}

static void received(void *context, size_t job, const void *bytes, size_t size)
{
    ledger *seen = context;
    seen->bytes[job] += size;
    memcpy(&seen->pids[job], bytes, sizeof(pid_t));
    ck_assert_int_eq(((const char *)bytes)[size], 0);
}

static gf_workers_desc
describe(ledger *seen, void (*run)(void *, size_t, gf_worker *, gf_diags *))
{
    return (gf_workers_desc){.job_count = JOBS,
                             .worker_count = 2,
                             .context = seen,
                             .run = run,
                             .received = received,
                             .finished = finished};
}

static ledger seen;
static gf_diags run_diags;

static void report(void *context, size_t job, gf_worker *worker,
                   gf_diags *diags)
{
    (void)context;
    static pid_t large[LARGE_BYTES / sizeof(pid_t)];
    large[0] = getpid();
    gf_worker_send(worker, large, sizeof large);
    const gf_source source = {"a.yaml", "one\ntwo", 7};
    gf_error(diags, job == 3 ? GF_DIAG_DEVICE : GF_DIAG_SYNTAX,
             (gf_span){&source, 5}, "job %zu", job);
}

static bool all_but_one(void *context, size_t job)
{
    (void)context;
    return job != 1;
}

TEST(data_and_diagnostics_arrive_whole_and_a_worker_is_kept)
{
    gf_workers_desc desc = describe(&seen, report);
    desc.worker_count = 1;
    desc.wanted = all_but_one;
    ck_assert(gf_workers_run(&desc, &run_diags));
    ck_assert_uint_eq(run_diags.count, 0);
    ck_assert_int_eq(seen.finishes[1], 0);
    for (size_t job = 2; job < JOBS; job++) {
        ck_assert_int_eq(seen.finishes[job], 1);
        ck_assert_uint_eq(seen.bytes[job], LARGE_BYTES);
        const gf_diag *diag = &seen.diags[job].items[0];
        ck_assert_str_eq(diag->message, test_format("job %zu", job));
        ck_assert_str_eq(diag->excerpt, "two");
        ck_assert_uint_eq(diag->column, 2);
        ck_assert_ptr_null(diag->hint);
    }
    ck_assert_int_eq(seen.pids[0], seen.pids[3]);
    ck_assert_int_ne(seen.pids[3], seen.pids[4]); /* its device had failed */
}

static pid_t start_grandchild(void)
{
    const pid_t pid = fork();
    if (pid == 0) {
        execlp("sleep", "sleep", "600", NULL);
        _exit(1);
    }
    return pid;
}

static void misbehave(void *context, size_t job, gf_worker *worker,
                      gf_diags *diags)
{
    (void)context, (void)diags;
    const pid_t pid = start_grandchild();
    gf_worker_send(worker, &pid, sizeof pid);
    gf_worker_step(worker, "drawing frame %zu", job);
    if (job == 0)
        raise(SIGKILL);
    if (job == 1)
        _exit(0);
    if (job == 2)
        pause();
    if (job == 3) {
        gf_worker_rest(worker);
        usleep(900000);
    }
    for (int i = 0; job == 4 && i < 90; i++) {
        gf_worker_step(worker, "step %d", i);
        usleep(10000);
    }
}

TEST(a_crash_or_a_hang_costs_one_job_and_leaves_no_process)
{
    gf_workers_desc desc = describe(&seen, misbehave);
    desc.worker_count = 3;
    desc.timeout_seconds = 0.6;
    ck_assert(gf_workers_run(&desc, &run_diags));
    const gf_diag_code codes[] = {GF_DIAG_CRASH, GF_DIAG_CRASH,
                                  GF_DIAG_TIMEOUT};
    for (size_t job = 0; job < JOBS; job++) {
        ck_assert_int_eq(seen.finishes[job], 1);
        ck_assert_uint_eq(seen.diags[job].count, job < 3);
        ck_assert(kill(seen.pids[job], 0) != 0 && errno == ESRCH);
        if (job >= 3)
            continue;
        ck_assert_int_eq(seen.diags[job].items[0].code, codes[job]);
        ASSERT_CONTAINS(seen.diags[job].items[0].message,
                        test_format("while drawing frame %zu", job));
    }
}

static void signal_supervisor(void *context, size_t job, gf_worker *worker,
                              gf_diags *diags)
{
    (void)job, (void)worker, (void)diags;
    start_grandchild();
    kill(getppid(), ((const ledger *)context)->signal_number);
    pause();
}

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};

TEST_LOOP(a_signal_to_the_supervisor_ends_every_descendant, GF_COUNT(endings))
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    seen.signal_number = endings[_i];
    const pid_t supervisor = fork();
    if (supervisor == 0) {
        signal(endings[_i], SIG_DFL);
        gf_workers_desc desc = describe(&seen, signal_supervisor);
        desc.worker_count = 1;
        const bool done = gf_workers_run(&desc, &run_diags);
        _exit(!done && gf_workers_interrupted() && run_diags.count == 1);
    }
    int status = 0;
    waitpid(supervisor, &status, 0);
    ck_assert(endings[_i] == SIGKILL ? WIFSIGNALED(status)
                                     : WEXITSTATUS(status) == 1);
    /* A stray would keep this waiting until the test's own time-out. */
    int orphans = 0;
    while (wait(NULL) > 0)
        orphans++;
    ck_assert_int_eq(orphans, endings[_i] == SIGKILL ? 2 : 0);
}
