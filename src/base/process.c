#include "base/process.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, QUOTED_BYTES = 600, CHILD_FDS = 5 };
enum { PIPE_TICK_MILLISECONDS = 100, END_TICK_MILLISECONDS = 2 };

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

/* Puts `fds` at 0, 1, 2 and so on, by way of copies that are clear of those. */
static bool place_descriptors(const int fds[CHILD_FDS])
{
    int copies[CHILD_FDS];
    for (int i = 0; i < CHILD_FDS; i++)
        copies[i] = fcntl(fds[i], F_DUPFD_CLOEXEC, CHILD_FDS);
    for (int i = 0; i < CHILD_FDS; i++) {
        if (dup2(copies[i], i) < 0)
            return false;
    }
    return true;
}

/* Between fork and exec, so it must not allocate. Sends errno on failure. */
static _Noreturn void become(const char *const *arguments,
                             const int fds[CHILD_FDS], int report_fd,
                             pid_t parent)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    report_fd = fcntl(report_fd, F_DUPFD_CLOEXEC, CHILD_FDS);
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        place_descriptors(fds))
        execvp(arguments[0], (char *const *)arguments);
    const int reason = errno;
    (void)!write(report_fd, &reason, sizeof reason);
    _exit(127);
}

/* Returns errno, or 0 once the program runs. */
static int spawn(gf_process *process, const char *const *arguments,
                 const int fds[CHILD_FDS])
{
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0)
        return errno;
    const pid_t parent = getpid(), child = fork();
    if (child == 0)
        become(arguments, fds, report[1], parent);
    int reason = child < 0 ? errno : 0;
    process->pid = child < 0 ? 0 : child;
    close(report[1]);
    (void)!TEMP_FAILURE_RETRY(read(report[0], &reason, sizeof reason));
    close(report[0]);
    return reason;
}

bool gf_process_start(gf_process *process, const gf_process_desc *desc,
                      gf_diags *diags)
{
    /* A log in memory cannot fill up and stall the program, as a pipe can. */
    const int log_fd = memfd_create("log", MFD_CLOEXEC);
    int ends[2] = {-1, -1};
    int reason = log_fd < 0 || pipe2(ends, O_CLOEXEC) != 0 ? errno : 0;
    const bool reading = desc->read_output;
    const int ours = ends[!reading], its = ends[reading];
    *process = (gf_process){desc->arguments[0], 0, ours, log_fd,
                            desc->idle_limit_seconds};
    if (!reason) {
        fcntl(ours, F_SETPIPE_SZ, PIPE_BYTES); /* fewer wake-ups */
        fcntl(ours, F_SETFL, O_NONBLOCK);
        /* The log stands in for whatever it has no use for. */
        reason =
            spawn(process, desc->arguments,
                  (const int[]){reading ? log_fd : its, reading ? its : log_fd,
                                log_fd, desc->file_fd,
                                desc->second_fd ? desc->second_fd : log_fd});
    }
    close_if_open(its);
    if (!reason)
        return true;
    gf_process_clear(process);
    errno = reason;
    gf_error_errno(diags, GF_NOWHERE, "run", desc->arguments[0]);
    return false;
}

/* Idle time is counted in ticks, so Ctrl-Z does not add to it. */
typedef struct {
    struct timespec cpu_time;
    double idle_seconds;
} vigil;

/* Waits a tick, or until `ready` is. Fails if the program has been idle for too
 * long. */
static bool wait_a_tick(gf_process *process, vigil *watch, struct pollfd ready,
                        int milliseconds, gf_diags *diags)
{
    if (poll(&ready, 1, milliseconds) > 0)
        return true;
    clockid_t clock = 0;
    struct timespec used = {0};
    const bool idle = clock_getcpuclockid(process->pid, &clock) == 0 &&
                      clock_gettime(clock, &used) == 0 &&
                      used.tv_sec == watch->cpu_time.tv_sec &&
                      used.tv_nsec == watch->cpu_time.tv_nsec;
    *watch = (vigil){used, idle ? watch->idle_seconds + milliseconds / 1e3 : 0};
    if (watch->idle_seconds <= process->idle_limit_seconds)
        return true;
    return GF_FAIL(diags, GF_DIAG_TIMEOUT, GF_NOWHERE,
                   "%s hung: it did nothing for %g s", process->name,
                   process->idle_limit_seconds);
}

bool gf_process_await(gf_process *process, int *status, gf_diags *diags)
{
    close_if_open(process->pipe_fd);
    process->pipe_fd = -1;
    vigil watch = {0};
    while (waitpid(process->pid, status, WNOHANG) == 0) {
        if (!wait_a_tick(process, &watch, (struct pollfd){.fd = -1},
                         END_TICK_MILLISECONDS, diags))
            return false;
    }
    process->pid = 0;
    return true;
}

/* The start of the log, where the cause is, on one line. */
static void quote_log(const gf_process *process, gf_text *quote)
{
    char log[QUOTED_BYTES + 1] = "";
    (void)!pread(process->log_fd, log, QUOTED_BYTES, 0);
    char *rest = NULL;
    for (const char *line = strtok_r(log, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest))
        gf_text_format(quote, "%s%s", quote->length ? "; " : ": ", line);
}

static bool check_exit_status(gf_process *process, bool fed, gf_diags *diags)
{
    int status = 0;
    if (!gf_process_await(process, &status, diags))
        return false;
    gf_text quote = {0};
    quote_log(process, &quote);
    const char *said = quote.length ? quote.bytes : "";
    const bool succeeded = fed && status == 0 && !quote.length;
    if (WIFSIGNALED(status))
        gf_error(diags, GF_DIAG_CRASH, GF_NOWHERE, "%s died (%s)%s",
                 process->name, strsignal(WTERMSIG(status)), said);
    else if (status != 0)
        gf_error(diags, GF_DIAG_IO, GF_NOWHERE, "%s failed with status %d%s",
                 process->name, WEXITSTATUS(status), said);
    else if (!succeeded)
        gf_error(diags, GF_DIAG_IO, GF_NOWHERE, "%s %s%s", process->name,
                 fed ? "failed" : "ended before its input did", said);
    gf_text_clear(&quote);
    return succeeded;
}

bool gf_process_feed(gf_process *process, const void *bytes, size_t size,
                     gf_diags *diags)
{
    vigil watch = {0};
    for (size_t done = 0; done < size;) {
        const ssize_t put =
            write(process->pipe_fd, (const char *)bytes + done, size - done);
        if (put >= 0)
            done += (size_t)put;
        else if (errno != EAGAIN)
            return check_exit_status(process, false, diags);
        else if (!wait_a_tick(
                     process, &watch,
                     (struct pollfd){process->pipe_fd, .events = POLLOUT},
                     PIPE_TICK_MILLISECONDS, diags))
            return false;
    }
    return true;
}

ssize_t gf_process_read(gf_process *process, int fd, void *bytes, size_t size,
                        gf_diags *diags)
{
    vigil watch = {0};
    for (;;) {
        const ssize_t got = read(fd, bytes, size);
        if (got >= 0)
            return got;
        if (errno != EAGAIN && errno != EINTR) {
            gf_error_errno(diags, GF_NOWHERE, "read from", process->name);
            return -1;
        }
        if (!wait_a_tick(process, &watch, (struct pollfd){fd, .events = POLLIN},
                         PIPE_TICK_MILLISECONDS, diags))
            return -1;
    }
}

bool gf_process_finish(gf_process *process, gf_diags *diags)
{
    return check_exit_status(process, true, diags);
}

void gf_process_clear(gf_process *process)
{
    if (!process->name)
        return;
    if (process->pid) {
        kill(process->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(process->pid, NULL, 0));
    }
    close_if_open(process->pipe_fd);
    close_if_open(process->log_fd);
    *process = (gf_process){0};
}
