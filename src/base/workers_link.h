/* workers_link.h: what passes between the supervisor and a worker.
 * The supervisor writes job numbers to a socket, and shuts it to dismiss the
 * worker. The worker answers with messages, each a header and a body. */
#ifndef GF_BASE_WORKERS_LINK_H
#define GF_BASE_WORKERS_LINK_H

#include "base/workers.h"

#include <stdatomic.h>
#include <sys/types.h>

/* In shared memory, so that a step costs no system call and outlives a crash.
 */
typedef struct {
    atomic_uint steps; /* how many have begun */
    atomic_bool resting, retiring;
    char step[200];
} gf_worker_status;

typedef enum {
    GF_MESSAGE_DATA, /* from gf_worker_send() */
    GF_MESSAGE_DIAG, /* a gf_diag, then each of its strings that is not NULL */
    GF_MESSAGE_DONE, /* the job has ended */
} gf_message_kind;

typedef struct {
    size_t kind, size_bytes; /* no padding, so no undefined bytes are sent */
} gf_message_header;

/* Adds the diagnostic in the body of a GF_MESSAGE_DIAG. */
void gf_message_read_diag(const char *body, gf_diags *diags);

/* The life of a worker, from just after the fork. */
_Noreturn void gf_worker_serve(const gf_workers_desc *desc, pid_t supervisor,
                               int socket, gf_worker_status *status);

#endif
