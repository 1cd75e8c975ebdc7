#include "cli/watch.h"

#include "base/builtin.h"
#include "base/string_map.h"
#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

/* Polling sees what inotify misses: network and container mounts, files whose
 * folder does not exist yet, and a link that is pointed elsewhere. */
enum { POLL_NANOSECONDS = 50000000, POLLED_PER_PAUSE = 500 };

/* Zero is a file that does not exist. */
typedef struct {
    int64_t changed_ns;
    off_t size;
    ino_t inode;
} file_state;

typedef struct {
    const char *path;
    file_state state;
} watched_file;

struct gf_watch {
    gf_arena arena;
    GF_LIST(watched_file) files;
    gf_string_map by_path;
    int64_t round_start_ns;
};

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static int64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

static file_state state_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (file_state){0};
    return (file_state){nanoseconds(status.st_ctim), status.st_size,
                        status.st_ino};
}

void gf_watch_add(gf_watch *watch, const char *path)
{
    size_t index = 0;
    if (!watch || gf_builtin_is_path(path) ||
        gf_string_map_get(&watch->by_path, path, &index))
        return;
    path = gf_arena_format(&watch->arena, "%s", path);
    gf_string_map_put(&watch->arena, &watch->by_path, path, watch->files.count);
    file_state state = state_of(path);
    /* Saved during this round, and so perhaps after it was read. */
    if (state.changed_ns >= watch->round_start_ns &&
        state.changed_ns <= now_ns())
        state = (file_state){0};
    *GF_PUSH(&watch->arena, &watch->files) = (watched_file){path, state};
}

/* Pauses, notes each file's state, and tells whether any was new. */
static bool poll_files(gf_watch *watch)
{
    for (size_t i = 0; i <= watch->files.count; i += POLLED_PER_PAUSE)
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    bool changed = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        watched_file *file = &watch->files.items[i];
        const file_state state = state_of(file->path);
        changed |= state.changed_ns != file->state.changed_ns ||
                   state.size != file->state.size ||
                   state.inode != file->state.inode;
        file->state = state;
    }
    return changed;
}

void gf_watch_run(gf_watch_round *round, void *context)
{
    gf_watch watch = {.round_start_ns = now_ns()};
    while (round(context, &watch)) {
        fflush(stdout);
        fprintf(stderr, "watching %zu file%s; Ctrl-C stops\n",
                watch.files.count, watch.files.count == 1 ? "" : "s");
        while (!poll_files(&watch)) {
        }
        while (poll_files(&watch)) { /* an editor saves in several steps */
        }
        watch.round_start_ns = now_ns();
    }
    gf_arena_clear(&watch.arena);
}
