/* Fails each allocation of each call in turn, in whichever library it is made.
 * The golden a.png has a blue of 7, and b.png is the same without notes. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "expect.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* The allocator is called before a sanitizer has started. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

static long countdown =
    -1; /* allocations before one fails; negative for none */
static bool watching, has_failed;
static void *live[1 << 14];
static size_t live_count;

UNCHECKED static bool refuses(void)
{
    if (!watching || countdown-- != 0)
        return false;
    has_failed = true;
    errno = ENOMEM;
    return true;
}

UNCHECKED static void *noted(void *memory)
{
    if (watching && memory) {
        EXPECT(live_count < sizeof live / sizeof *live);
        live[live_count++] = memory;
    }
    return memory;
}

UNCHECKED static void forget(const void *memory)
{
    for (size_t i = live_count; i-- > 0;) {
        if (live[i] == memory) {
            live[i] = live[--live_count];
            return;
        }
    }
}

static __typeof__(malloc) *next_malloc;
static __typeof__(calloc) *next_calloc;
static __typeof__(realloc) *next_realloc;
static __typeof__(free) *next_free;

/* All at once, and free() first: dlsym() itself calls that. */
UNCHECKED static void find_allocator(void)
{
    static bool started;
    if (started)
        return;
    started = true;
    next_free = dlsym(RTLD_NEXT, "free");
    next_malloc = dlsym(RTLD_NEXT, "malloc");
    next_calloc = dlsym(RTLD_NEXT, "calloc");
    next_realloc = dlsym(RTLD_NEXT, "realloc");
}

// NOLINTBEGIN(*-parameter-name): the C library's are reserved
UNCHECKED void *malloc(size_t size)
{
    find_allocator();
    return refuses() ? NULL : noted(next_malloc(size));
}

UNCHECKED void *calloc(size_t count, size_t size)
{
    find_allocator();
    return refuses() ? NULL : noted(next_calloc(count, size));
}

UNCHECKED void *realloc(void *memory, size_t size)
{
    find_allocator();
    if (refuses())
        return NULL;
    forget(memory);
    return noted(next_realloc(memory, size));
}

UNCHECKED void free(void *memory)
{
    find_allocator();
    forget(memory);
    next_free(memory);
}
// NOLINTEND(*-parameter-name)

static uint64_t open_descriptors(void)
{
    uint64_t set = 0;
    for (int fd = 0; fd < 16; fd++)
        set |= (uint64_t)(fcntl(fd, F_GETFD) >= 0) << fd;
    return set;
}

typedef struct {
    const char *name; /* NULL writes the report */
    int blue;
    goldframe_status status;
} job;

static goldframe_status perform(const job *what, goldframe_result *result)
{
    canvas image;
    const goldframe_frame frame = paint(&image, what->blue);
    return what->name ? goldframe_compare(what->name, &frame, NULL, result)
                      : goldframe_write_report(NULL, result);
}

/* Returns how many allocations the job makes. */
static long starve(const job *what)
{
    const uint64_t descriptors = open_descriptors();
    for (long allowed = 0;; allowed++) {
        goldframe_result result;
        unlink("goldframe-results/results.json");
        countdown = allowed;
        has_failed = false;
        watching = true;
        const goldframe_status status = perform(what, &result);
        watching = false;
        EXPECT(live_count == 0 && open_descriptors() == descriptors);
        /* The C library can do without some, and reports others as errors. */
        EXPECT(status == what->status ||
               (has_failed && status >= GOLDFRAME_ERROR && result.message[0]));
        if (!has_failed)
            return allowed;
    }
}

int main(void)
{
    static const job jobs[] = {{"a", 7, GOLDFRAME_OK},
                               {"b", 7, GOLDFRAME_OK},
                               {"a", 90, GOLDFRAME_DIFFERENT},
                               {"new/c", 7, GOLDFRAME_MISSING},
                               {NULL, 0, GOLDFRAME_OK}};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        EXPECT(perform(&jobs[i], NULL) ==
               jobs[i].status); /* libraries set themselves up */
        EXPECT(starve(&jobs[i]) > 20);
    }
    return 0;
}
