/* A record is strings that each end with NUL: the output's real path, the
 * recipe and frames, the device, the output's state, and each input's path and
 * state. */
#include "output/record.h"

#include "base/inputs.h"
#include "base/real_path.h"
#include "base/text.h"

#include <dirent.h>
#include <inttypes.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { HASHED_BYTES = 16 << 20, PRUNING_ODDS = 64, NAME_DIGITS = 16 };

static const char *find_folder(gf_arena *arena)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (cache && cache[0] == '/')
        return gf_arena_format(arena, "%s/goldframe/records", cache);
    if (!home || !home[0]) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : "";
    }
    return gf_arena_format(arena, "%s/.cache/goldframe/records", home);
}

static const char *record_path(gf_arena *arena, const char *real_output)
{
    return gf_arena_format(arena, "%s/%016" PRIx64, find_folder(arena),
                           XXH3_64bits(real_output, strlen(real_output)));
}

/* Reading all of a long video would take longer than drawing a still of it. No
 * program can change a file and keep its status time. */
static const char *state_of(gf_arena *arena, const char *path, bool is_input)
{
    struct stat status;
    if (is_input && stat(path, &status) == 0 && status.st_size > HASHED_BYTES)
        return gf_arena_format(
            arena, "%jd %ju %jd.%ld", (intmax_t)status.st_size,
            (uintmax_t)status.st_ino, (intmax_t)status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec);
    return gf_arena_format(arena, "%" PRIx64,
                           gf_input_hash(&(gf_input){.path = path}));
}

static bool changed_since(const char *path, struct timespec moment)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (status.st_ctim.tv_sec != moment.tv_sec
                ? status.st_ctim.tv_sec > moment.tv_sec
                : status.st_ctim.tv_nsec > moment.tv_nsec);
}

static gf_strings read_strings(gf_arena *arena, const char *path)
{
    gf_diags ignored = {0};
    gf_blob blob = {0};
    gf_strings strings = {0};
    if (gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, &ignored)) {
        for (size_t at = 0; at < blob.size;) {
            const char *string = (const char *)blob.bytes + at;
            *GF_PUSH(arena, &strings) = gf_arena_format(arena, "%s", string);
            at += strlen(string) + 1;
        }
    }
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return strings;
}

/* Deletes the records of outputs that are gone. A record is known by having the
 * name that follows from its first string. */
static void prune(gf_arena *arena)
{
    const char *folder = find_folder(arena);
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *path =
            gf_arena_format(arena, "%s/%s", folder, entry->d_name);
        const gf_strings strings = strlen(entry->d_name) == NAME_DIGITS
                                       ? read_strings(arena, path)
                                       : (gf_strings){0};
        if (strings.count && !gf_file_exists(strings.items[0]) &&
            gf_text_equals(path, record_path(arena, strings.items[0])))
            unlink(path);
    }
    if (listing)
        closedir(listing);
}

static void add_string(gf_text *text, const char *string)
{
    gf_text_append(text, string, strlen(string) + 1);
}

bool gf_record_write(const char *output, const gf_record *record,
                     struct timespec started, gf_diags *diags)
{
    gf_arena arena = {0};
    gf_text text = {0};
    const char *real = gf_real_path(&arena, output);
    add_string(&text, real);
    add_string(&text, gf_arena_format(&arena, "%" PRIx64 " %zu", record->recipe,
                                      record->frames));
    add_string(&text, record->device);
    add_string(&text, state_of(&arena, output, false));
    bool settled = true;
    for (size_t i = 0; settled && i < record->inputs.count; i++) {
        const char *path = record->inputs.items[i];
        add_string(&text, path);
        add_string(&text, state_of(&arena, path, true));
        settled = !changed_since(path, started);
    }
    const bool written =
        !settled || (gf_file_make_folders(find_folder(&arena), diags) &&
                     gf_file_write(record_path(&arena, real), text.bytes,
                                   text.length, GF_WRITE_FAST, diags));
    if (XXH3_64bits(text.bytes, text.length) % PRUNING_ODDS == 0)
        prune(&arena);
    gf_text_clear(&text);
    gf_arena_clear(&arena);
    return written;
}

bool gf_record_read(gf_arena *arena, const char *output, uint64_t recipe,
                    gf_record *record)
{
    enum { OUTPUT, RECIPE, DEVICE, STATE, INPUTS };
    const char *real = gf_real_path(arena, output);
    const gf_strings strings = read_strings(arena, record_path(arena, real));
    const char *const *items = strings.items;
    *record = (gf_record){0};
    if (strings.count <= INPUTS || strings.count % 2 ||
        !gf_text_equals(items[OUTPUT], real))
        return false;
    char *rest = NULL;
    record->recipe = strtoull(items[RECIPE], &rest, 16);
    record->frames = strtoull(rest, NULL, 10);
    record->device = items[DEVICE];
    bool current = record->recipe == recipe;
    for (size_t i = INPUTS; current && i < strings.count; i += 2) {
        *GF_PUSH(arena, &record->inputs) = items[i];
        current = gf_text_equals(items[i + 1], state_of(arena, items[i], true));
    }
    return current &&
           gf_text_equals(items[STATE], state_of(arena, output, false));
}
