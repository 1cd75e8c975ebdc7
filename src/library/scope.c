/* The linker sends the library's own calls of each function NAME to
 * __wrap_NAME here; see tools/mk/library.mk. The host's calls are untouched. */
#include "library/scope.h"

#include "base/arena.h"
#include "base/parallel.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <locale.h>
#include <png.h>
#include <pthread.h>
#include <search.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WRAP(name) __typeof__(name) __real_##name, __wrap_##name

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-no-int-to-ptr): the linker's
// names
WRAP(malloc);
WRAP(calloc);
WRAP(realloc);
WRAP(free);
WRAP(strdup);
WRAP(vasprintf);
WRAP(realpath);
WRAP(open);
WRAP(close);
WRAP(opendir);
WRAP(closedir);
WRAP(png_create_read_struct);

typedef enum { FOLDER, DESCRIPTOR, MEMORY, KINDS } resource_kind;

typedef struct {
    jmp_buf exit;
    void *held[KINDS]; /* trees, for tsearch() */
} scope;

/* A key, since thread-local storage of a library that is opened at run time is
 * allocated on first use, and the C library aborts if that fails. */
static pthread_key_t scope_key;
static bool has_key;

static scope *current(void)
{
    return pthread_getspecific(scope_key);
}

static void release_folder(void *stream)
{
    __real_closedir(stream);
}

static void release_descriptor(void *fd)
{
    __real_close((int)(intptr_t)fd);
}

static void (*const releases[KINDS])(void *) = {
    release_folder, release_descriptor, __real_free};

static int by_address(const void *a, const void *b)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void hold(resource_kind kind, void *resource)
{
    if (!tsearch(resource, &current()->held[kind], by_address)) {
        releases[kind](resource);
        gf_out_of_memory();
    }
}

static void forget(resource_kind kind, const void *resource)
{
    tdelete(resource, &current()->held[kind], by_address);
}

static void *hold_memory(void *memory)
{
    hold(MEMORY, gf_memory_require(memory));
    return memory;
}

void *__wrap_malloc(size_t size)
{
    return hold_memory(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return hold_memory(__real_calloc(count, size));
}

char *__wrap_strdup(const char *text)
{
    return hold_memory(__real_strdup(text));
}

GF_PRINTF(2, 0)
int __wrap_vasprintf(char **text, const char *format, va_list arguments)
{
    const int length = __real_vasprintf(text, format, arguments);
    hold_memory(length < 0 ? NULL : *text);
    return length;
}

void *__wrap_realloc(void *memory, size_t size)
{
    const uintptr_t before = (uintptr_t)memory;
    void *moved = gf_memory_require(__real_realloc(memory, size ? size : 1));
    forget(MEMORY, (void *)before);
    return hold_memory(moved);
}

void __wrap_free(void *memory)
{
    forget(MEMORY, memory);
    __real_free(memory);
}

char *__wrap_realpath(const char *path, char *resolved)
{
    char *real = __real_realpath(path, resolved);
    return real || errno != ENOMEM ? real : gf_memory_require(NULL);
}

int __wrap_open(const char *path, int flags, ...)
{
    va_list arguments;
    va_start(arguments, flags);
    const bool creates = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE;
    const int fd =
        __real_open(path, flags, creates ? va_arg(arguments, mode_t) : 0);
    va_end(arguments);
    if (fd >= 0)
        hold(DESCRIPTOR, (void *)(intptr_t)fd);
    return fd;
}

int __wrap_close(int fd)
{
    forget(DESCRIPTOR, (void *)(intptr_t)fd);
    return __real_close(fd);
}

DIR *__wrap_opendir(const char *path)
{
    DIR *stream = __real_opendir(path);
    if (stream)
        hold(FOLDER, stream);
    return stream || errno != ENOMEM ? stream : gf_memory_require(NULL);
}

int __wrap_closedir(DIR *stream)
{
    forget(FOLDER, stream);
    return __real_closedir(stream);
}

static void *allocate_for_png(png_structp png, png_alloc_size_t size)
{
    (void)png;
    return __wrap_malloc(size);
}

static void release_for_png(png_structp png, void *memory)
{
    (void)png;
    __wrap_free(memory);
}

png_structp __wrap_png_create_read_struct(const char *version, void *context,
                                          png_error_ptr on_error,
                                          png_error_ptr on_warning)
{
    return png_create_read_struct_2(version, context, on_error, on_warning,
                                    NULL, allocate_for_png, release_for_png);
}
// NOLINTEND(*-reserved-identifier,cert-dcl*,*-no-int-to-ptr)

/* These two stand in for the program's. A jump cannot leave a thread, so there
 * is only one. */
void gf_out_of_memory(void)
{
    longjmp(current()->exit, 1);
}

void gf_parallel_for(size_t count, int threads, gf_parallel_step *step,
                     void *context)
{
    (void)threads;
    for (size_t i = 0; i < count; i++)
        step(context, i);
}

/* Jansson drops what it cannot allocate. Its hooks are shared with the host,
 * whose own calls are passed on. */
static json_malloc_t host_json_malloc;
static json_free_t host_json_free;

static void *json_allocate(size_t size)
{
    return current() ? __wrap_malloc(size) : host_json_malloc(size);
}

static void json_release(void *memory)
{
    (current() ? __wrap_free : host_json_free)(memory);
}

static void prepare(void)
{
    has_key = pthread_key_create(&scope_key, NULL) == 0;
    if (has_key) {
        json_get_alloc_funcs(&host_json_malloc, &host_json_free);
        json_set_alloc_funcs(json_allocate, json_release);
    }
}

/* Apart from the caller, whose variables a jump would leave undefined. */
__attribute__((noinline)) static bool
attempt(scope *self, void (*body)(void *context), void *context)
{
    if (setjmp(self->exit))
        return false;
    body(context);
    return true;
}

bool gf_scope_run(void (*body)(void *context), void *context)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare);
    const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    scope self = {0};
    bool done = plain && has_key && pthread_setspecific(scope_key, &self) == 0;
    if (done) {
        const locale_t host = uselocale(plain);
        done = attempt(&self, body, context);
        for (resource_kind kind = 0; kind < KINDS; kind++)
            tdestroy(self.held[kind], releases[kind]);
        uselocale(host);
        pthread_setspecific(scope_key, NULL);
    }
    if (plain)
        freelocale(plain);
    return done;
}
