/* The supervisor's side of workers.h. */
#include "base/cpu.h"
#include "base/workers_link.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How often steps are looked at, and so how late a time-out can be. */
enum { TICK_MILLISECONDS = 50 };

typedef struct {
    pid_t pid; /* zero while there is no process */
    int socket;
    gf_worker_status *status;
    bool busy; /* else it has been dismissed */
    size_t job;
    gf_diags diags; /* of the job */

    unsigned steps_seen;
    double step_seconds;

    gf_message_header header; /* of the message that is arriving */
    char *body;               /* NULL until the header is whole */
    size_t received_bytes;
} child;

typedef struct {
    const gf_workers_desc *desc;
    gf_diags *diags;
    child *children;
    struct pollfd *polls;
    size_t count, next_job;
    bool failed;
} supervisor;

static const int caught_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGTSTP};
static volatile sig_atomic_t stop_signal, suspend_asked;

static void note_signal(int number)
{
    if (number == SIGTSTP)
        suspend_asked = 1;
    else
        stop_signal = number;
}

/* A signal that is ignored, as under nohup, stays so. */
static void catch_signals(struct sigaction *before)
{
    stop_signal = suspend_asked = 0;
    for (size_t i = 0; i < GF_COUNT(caught_signals); i++) {
        const int number = caught_signals[i];
        const struct sigaction action = {
            .sa_handler = note_signal,
            .sa_flags = number == SIGTSTP ? SA_RESTART : 0,
        };
        sigaction(number, NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN)
            sigaction(number, &action, NULL);
    }
    /* If it were ignored, there would be no status to wait for. */
    signal(SIGCHLD, SIG_DFL);
}

bool gf_workers_interrupted(void)
{
    return stop_signal != 0;
}

static void signal_children(const supervisor *self, int number)
{
    for (size_t i = 0; i < self->count; i++) {
        if (self->children[i].pid)
            kill(-self->children[i].pid, number);
    }
}

/* Ctrl-Z reaches only the terminal's foreground group. */
static void suspend(const supervisor *self)
{
    suspend_asked = 0;
    signal_children(self, SIGSTOP);
    raise(SIGSTOP);
    signal_children(self, SIGCONT);
}

static bool has_job(supervisor *self)
{
    const gf_workers_desc *desc = self->desc;
    while (self->next_job < desc->job_count && desc->wanted &&
           !desc->wanted(desc->context, self->next_job))
        self->next_job++;
    return self->next_job < desc->job_count;
}

/* If the worker has died, its socket closes, which fails this job. */
static void give_job(supervisor *self, child *worker)
{
    worker->busy = true;
    worker->job = self->next_job++;
    worker->step_seconds = 0;
    send(worker->socket, &worker->job, sizeof worker->job, MSG_NOSIGNAL);
}

static bool start_child(supervisor *self, child *worker)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    strcpy(worker->status->step, "starting"); /* NOLINT: it fits */
    worker->status->resting = false;
    fflush(NULL);
    const pid_t parent = getpid(), pid = fork();
    if (pid == 0) {
        close(ends[0]);
        for (size_t i = 0; i < self->count; i++) {
            if (self->children[i].pid)
                close(self->children[i].socket);
        }
        gf_worker_serve(self->desc, parent, ends[1], worker->status);
    }
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return false;
    }
    /* Both sides set the group, so that it exists whichever runs first. */
    setpgid(pid, pid);
    worker->pid = pid;
    worker->socket = ends[0];
    give_job(self, worker);
    return true;
}

static void forget_message(child *worker)
{
    free(worker->body);
    worker->body = NULL;
    worker->received_bytes = 0;
}

/* Ends the worker and whatever it started, and returns its wait status. */
static int reap(child *worker)
{
    int status = 0;
    kill(-worker->pid, SIGKILL);
    while (waitpid(worker->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    while (waitpid(-worker->pid, NULL, 0) > 0 || errno == EINTR)
        continue;
    close(worker->socket);
    forget_message(worker);
    worker->pid = 0;
    worker->status->step[sizeof worker->status->step - 1] = '\0';
    return status;
}

static void finish_job(const supervisor *self, child *worker, size_t job)
{
    self->desc->finished(self->desc->context, job, &worker->diags);
    gf_diags_clear(&worker->diags);
}

static void describe_death(int status, const char *step, gf_diags *diags)
{
    if (!WIFSIGNALED(status)) {
        gf_error(diags, GF_DIAG_CRASH, GF_NOWHERE,
                 "the worker crashed (status %d) while %s", WEXITSTATUS(status),
                 step);
        return;
    }
    gf_error(diags, GF_DIAG_CRASH, GF_NOWHERE,
             "the worker crashed (%s) while %s", strsignal(WTERMSIG(status)),
             step);
    if (WTERMSIG(status) == SIGKILL)
        gf_hint(diags, "the system does this when it runs out of memory; try "
                       "fewer --jobs or a smaller --size");
}

static void lose_child(supervisor *self, child *worker, bool timed_out)
{
    const int status = reap(worker);
    if (!worker->busy && status == 0)
        return;
    gf_diags *diags = worker->busy ? &worker->diags : self->diags;
    if (timed_out) {
        gf_error(diags, GF_DIAG_TIMEOUT, GF_NOWHERE,
                 "timed out after %g s while %s", self->desc->timeout_seconds,
                 worker->status->step);
        gf_hint(diags, "look for a loop that does not end, or raise --timeout");
    } else {
        describe_death(status, worker->status->step, diags);
    }
    if (worker->busy)
        finish_job(self, worker, worker->job);
    worker->busy = false;
}

/* A context that has been lost, or has run out of memory, would fail the jobs
 * that follow. */
static bool device_failed(const gf_diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        if (diags->items[i].code == GF_DIAG_DEVICE)
            return true;
    }
    return false;
}

static void handle_message(supervisor *self, child *worker)
{
    const gf_workers_desc *desc = self->desc;
    const size_t job = worker->job;
    if (worker->header.kind == GF_MESSAGE_DIAG) {
        gf_message_read_diag(worker->body, &worker->diags);
    } else if (worker->header.kind == GF_MESSAGE_DONE) {
        worker->busy = !atomic_exchange(&worker->status->retiring, false) &&
                       !device_failed(&worker->diags) && has_job(self);
        if (worker->busy)
            give_job(self, worker);
        else
            shutdown(worker->socket, SHUT_WR);
        finish_job(self, worker, job);
    } else if (desc->received) {
        desc->received(desc->context, job, worker->body,
                       worker->header.size_bytes);
    }
    forget_message(worker);
}

/* Reads what has arrived of one message. Returns false if the worker is gone.
 */
static bool receive(supervisor *self, child *worker)
{
    for (;;) {
        const size_t size =
            worker->body ? worker->header.size_bytes : sizeof worker->header;
        char *into = worker->body ? worker->body : (char *)&worker->header;
        if (worker->received_bytes < size) {
            const ssize_t got =
                recv(worker->socket, into + worker->received_bytes,
                     size - worker->received_bytes, MSG_DONTWAIT);
            if (got <= 0)
                return got < 0 && (errno == EAGAIN || errno == EINTR);
            worker->received_bytes += (size_t)got;
        } else if (worker->body) {
            worker->body[size] = '\0';
            handle_message(self, worker);
            return true;
        } else {
            worker->body =
                gf_memory_require(malloc(worker->header.size_bytes + 1));
            worker->received_bytes = 0;
        }
    }
}

static bool overran(const supervisor *self, child *worker, double seconds)
{
    const unsigned steps = worker->status->steps;
    const bool same = steps == worker->steps_seen && !worker->status->resting;
    worker->steps_seen = steps;
    worker->step_seconds = same ? worker->step_seconds + seconds : 0;
    const double limit = self->desc->timeout_seconds;
    return limit > 0 && worker->step_seconds > limit;
}

/* Returns false when there is nothing left to wait for. */
static bool staff(supervisor *self)
{
    bool any = false;
    for (size_t i = 0; i < self->count; i++) {
        child *worker = &self->children[i];
        if (!worker->pid && has_job(self) && !start_child(self, worker)) {
            self->failed = true;
            return GF_FAIL(self->diags, GF_DIAG_IO, GF_NOWHERE,
                           "cannot start a worker: %s", strerror(errno));
        }
        any = any || worker->pid;
        self->polls[i] = (struct pollfd){
            .fd = worker->pid ? worker->socket : -1, .events = POLLIN};
    }
    return any;
}

static void supervise(supervisor *self)
{
    double before = gf_clock_seconds();
    while (!stop_signal && staff(self)) {
        poll(self->polls, self->count, TICK_MILLISECONDS);
        if (suspend_asked)
            suspend(self);
        /* Time for which the whole job was suspended, or waited for a slow
         * reader, is not held against a step. */
        const double now = gf_clock_seconds();
        const double seconds = fmin(now - before, 4e-3 * TICK_MILLISECONDS);
        before = now;
        for (size_t i = 0; i < self->count && !stop_signal; i++) {
            child *worker = &self->children[i];
            if (self->polls[i].revents && !receive(self, worker))
                lose_child(self, worker, false);
            else if (worker->pid && overran(self, worker, seconds))
                lose_child(self, worker, true);
        }
    }
}

static void run_with_signals(supervisor *self)
{
    struct sigaction before[GF_COUNT(caught_signals)];
    catch_signals(before);
    /* The children of a dead worker become ours, so we can wait for them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    supervise(self);

    signal_children(self, SIGKILL);
    for (size_t i = 0; i < self->count; i++) {
        if (self->children[i].pid)
            reap(&self->children[i]);
        gf_diags_clear(&self->children[i].diags);
    }
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    for (size_t i = 0; i < GF_COUNT(caught_signals); i++)
        sigaction(caught_signals[i], &before[i], NULL);
    if (stop_signal)
        gf_error(self->diags, GF_DIAG_CRASH, GF_NOWHERE,
                 "interrupted (%s) before the job was done",
                 strsignal(stop_signal));
}

bool gf_workers_run(const gf_workers_desc *desc, gf_diags *diags)
{
    const size_t count = (size_t)desc->worker_count;
    gf_worker_status *statuses =
        mmap(NULL, count * sizeof *statuses, PROT_READ | PROT_WRITE,
             MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (statuses == MAP_FAILED)
        return GF_FAIL(diags, GF_DIAG_IO, GF_NOWHERE,
                       "cannot start workers: %s", strerror(errno));

    gf_arena arena = {0};
    supervisor self = {
        .desc = desc,
        .diags = diags,
        .children = GF_NEW_ARRAY(&arena, child, count),
        .polls = GF_NEW_ARRAY(&arena, struct pollfd, count),
        .count = count,
    };
    for (size_t i = 0; i < count; i++)
        self.children[i].status = &statuses[i];
    run_with_signals(&self);
    munmap(statuses, count * sizeof *statuses);
    gf_arena_clear(&arena);
    return !self.failed && !stop_signal;
}
