#include "harness/results/entries.h"

#include "base/path.h"
#include "base/text.h"
#include "harness/results/results_json.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define LOCK_FILE ".goldframe-lock"

static const char *entry_name(const gf_entry_slot *slot)
{
    return gf_arena_format(&slot->results->arena, GF_STORE_ENTRIES "/%s.json",
                           slot->results->scenes.items->name);
}

/* Each name has a byte of one empty file. Such a lock, unlike the older kind,
 * also keeps out other threads. */
static int lock_name(const gf_entry_slot *slot, gf_diags *diags)
{
    const char *name = slot->results->scenes.items->name;
    const char *path =
        gf_path_join(&slot->results->arena, slot->folder, LOCK_FILE);
    const int fd = open(
        path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    if (fd < 0) {
        gf_error_errno(diags, GF_NOWHERE, "write", path);
        return -1;
    }
    struct flock byte = {.l_type = F_WRLCK,
                         .l_start =
                             (off_t)(XXH3_64bits(name, strlen(name)) >> 33),
                         .l_len = 1};
    while (fcntl(fd, F_OFD_SETLKW, &byte) != 0 && errno == EINTR) {
    }
    return fd;
}

/* The reports go first, so that none outlives what it shows. */
static bool remove_entry(const gf_entry_slot *slot, gf_diags *diags)
{
    return gf_store_remove_reports(slot->folder, diags) &&
           gf_store_remove(slot->folder, entry_name(slot), diags);
}

static bool remove_pictures(const gf_entry_slot *slot, gf_write_guard *guard,
                            gf_diags *diags)
{
    gf_arena *arena = &slot->results->arena;
    const gf_scene_result *scene = slot->results->scenes.items;
    const char *names[GF_ARTIFACT_COUNT + 1] = {
        [GF_ARTIFACT_COUNT] = gf_store_original_name(arena, scene)};
    for (gf_artifact artifact = 0; artifact < GF_ARTIFACT_COUNT; artifact++)
        names[artifact] =
            gf_store_artifact_name(arena, scene, scene->checks.items, artifact);
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        const char *name = names[i];
        const char *path = gf_path_join(arena, slot->folder, name);
        if (!gf_write_guard_check(guard, path, GF_REPLACE_PROVEN, diags) ||
            (gf_file_exists(path) &&
             !(remove_entry(slot, diags) &&
               gf_store_remove(slot->folder, name, diags))))
            return false;
    }
    return true;
}

static void release(gf_entry_slot *slot)
{
    if (slot->name_lock >= 0)
        close(slot->name_lock);
    if (slot->folder_lock >= 0)
        close(slot->folder_lock);
    slot->name_lock = slot->folder_lock = -1;
}

bool gf_entry_open(gf_entry_slot *slot, const char *folder, gf_results *results,
                   gf_write_guard *guard, gf_diags *diags)
{
    *slot = (gf_entry_slot){folder, results, -1, -1};
    gf_results_name_suite(results);
    if (gf_write_guard_check_folder(guard, folder, diags))
        slot->folder_lock = gf_store_lock(folder, GF_STORE_SHARED, NULL, diags);
    if (slot->folder_lock >= 0)
        slot->name_lock = lock_name(slot, diags);
    if (slot->name_lock >= 0 && remove_pictures(slot, guard, diags))
        return true;
    release(slot);
    return false;
}

static bool holds(const gf_entry_slot *slot, const char *text)
{
    gf_diags ignored = {0};
    gf_blob blob;
    const bool same =
        gf_store_read(slot->folder, entry_name(slot), &blob, &ignored) &&
        gf_text_equals((const char *)blob.bytes, text);
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return same;
}

bool gf_entry_close(gf_entry_slot *slot, gf_diags *diags)
{
    const char *text = gf_results_dump(
        &slot->results->arena, gf_results_to_json(slot->results), JSON_COMPACT);
    const bool stored =
        holds(slot, text) || (remove_entry(slot, diags) &&
                              gf_store_write(slot->folder, entry_name(slot),
                                             text, strlen(text), diags));
    release(slot);
    return stored;
}
