/* The worker's side of workers.h. */
#include "base/file.h"
#include "base/text.h"
#include "base/workers_link.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* LeakSanitizer's interface; the check exists only in a build that has it.
 * llvmpipe loses a shader now and then, which is not ours to report. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
void __lsan_do_leak_check(void) __attribute__((weak));
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void)
{
    return "leak:_dri.so\nleak:libgallium\nleak:libOSMesa\nleak:libLLVM\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */

enum { DIAG_STRINGS = 4 };

struct gf_worker {
    int socket;
    gf_worker_status *status;
    pthread_mutex_t sending;
};

static _Noreturn void end_process_group(int signal_number)
{
    (void)signal_number;
    kill(0, SIGKILL);
    _exit(2);
}

static void send_message(gf_worker *worker, gf_message_kind kind,
                         const void *bytes, size_t size)
{
    const gf_message_header header = {kind, size};
    pthread_mutex_lock(&worker->sending);
    if (!gf_file_write_all(worker->socket, &header, sizeof header) ||
        !gf_file_write_all(worker->socket, bytes, size))
        end_process_group(0);
    pthread_mutex_unlock(&worker->sending);
}

void gf_worker_retire(gf_worker *worker)
{
    worker->status->retiring = true;
}

void gf_worker_send(gf_worker *worker, const void *bytes, size_t size)
{
    send_message(worker, GF_MESSAGE_DATA, bytes, size);
}

void gf_worker_step(gf_worker *worker, const char *format, ...)
{
    if (!worker)
        return;
    gf_worker_status *status = worker->status;
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&worker->sending);
    vsnprintf(status->step, sizeof status->step, format, arguments);
    pthread_mutex_unlock(&worker->sending);
    va_end(arguments);
    status->steps++;
    status->resting = false;
}

void gf_worker_rest(gf_worker *worker)
{
    if (worker)
        worker->status->resting = true;
}

static const char **diag_string(gf_diag *diag, size_t index)
{
    const char **strings[DIAG_STRINGS] = {&diag->message, &diag->hint,
                                          &diag->path, &diag->excerpt};
    return strings[index];
}

static void send_diag(gf_worker *worker, gf_diag *diag)
{
    gf_text body = {0};
    gf_text_append(&body, (const char *)diag, sizeof *diag);
    for (size_t i = 0; i < DIAG_STRINGS; i++) {
        const char *string = *diag_string(diag, i);
        if (string)
            gf_text_append(&body, string, strlen(string) + 1);
    }
    send_message(worker, GF_MESSAGE_DIAG, body.bytes, body.length);
    gf_text_clear(&body);
}

void gf_message_read_diag(const char *body, gf_diags *diags)
{
    gf_diag diag;
    memcpy(&diag, body, sizeof diag);
    const char *next = body + sizeof diag;
    for (size_t i = 0; i < DIAG_STRINGS; i++) {
        if (*diag_string(&diag, i)) {
            *diag_string(&diag, i) = next;
            next += strlen(next) + 1;
        }
    }
    gf_diags_add(diags, &diag);
}

/* SIGKILL as the parent-death signal would spare the worker's own children. */
static void tie_to_supervisor(pid_t supervisor)
{
    if (setpgid(0, 0) != 0)
        _exit(2);
    signal(SIGHUP, end_process_group);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
    /* To the terminal, the new group is a background job. */
    signal(SIGTTOU, SIG_IGN);
    signal(SIGTTIN, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);

    prctl(PR_SET_PDEATHSIG, SIGHUP);
    if (getppid() != supervisor)
        _exit(2);
}

static bool receive_job(int socket, size_t *job)
{
    ssize_t got;
    do
        got = recv(socket, job, sizeof *job, MSG_WAITALL);
    while (got < 0 && errno == EINTR);
    return got == sizeof *job;
}

void gf_worker_serve(const gf_workers_desc *desc, pid_t supervisor, int socket,
                     gf_worker_status *status)
{
    tie_to_supervisor(supervisor);
    gf_worker worker = {socket, status, PTHREAD_MUTEX_INITIALIZER};
    for (size_t job; receive_job(socket, &job);) {
        gf_diags diags = {0};
        gf_worker_step(&worker, "starting");
        desc->run(desc->context, job, &worker, &diags);
        for (size_t i = 0; i < diags.count; i++)
            send_diag(&worker, &diags.items[i]);
        gf_diags_clear(&diags);
        send_message(&worker, GF_MESSAGE_DONE, NULL, 0);
    }

    gf_worker_step(&worker, "closing");
    if (desc->leave)
        desc->leave(desc->context);
    const bool flushed = fflush(stdout) == 0;
    gf_worker_rest(&worker);
    if (__lsan_do_leak_check)
        __lsan_do_leak_check();
    _exit(flushed ? 0 : 2);
}
