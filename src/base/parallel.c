#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MAX_THREADS = 256 };

typedef struct {
    gf_parallel_step *step;
    void *context;
    size_t count;
    atomic_size_t next;
} shared_loop;

static void *take_steps(void *argument)
{
    shared_loop *loop = argument;
    for (size_t i = loop->next++; i < loop->count; i = loop->next++)
        loop->step(loop->context, i);
    return NULL;
}

void gf_parallel_for(size_t count, int threads, gf_parallel_step *step,
                     void *context)
{
    shared_loop loop = {.step = step, .context = context, .count = count};
    pthread_t others[MAX_THREADS];
    int started = 0;
    while (started + 1 < threads && (size_t)started + 1 < count &&
           started < MAX_THREADS &&
           pthread_create(&others[started], NULL, take_steps, &loop) == 0)
        started++;
    take_steps(&loop);
    for (int i = 0; i < started; i++)
        pthread_join(others[i], NULL);
}
