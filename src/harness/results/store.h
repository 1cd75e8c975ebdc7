/* store.h: a results folder.
 *
 * Each file that goldframe puts there carries a mark, and a file without one is
 * never removed or replaced. The folder may have come from anywhere, so links
 * in it are not followed. A `name` is a path within the folder, and must pass
 * gf_name_is_safe(). */
#ifndef GF_HARNESS_RESULTS_STORE_H
#define GF_HARNESS_RESULTS_STORE_H

#include "harness/results/names.h"
#include "image/png_write.h"
#include "output/write_guard.h"

typedef enum { GF_STORE_SHARED, GF_STORE_EXCLUSIVE } gf_store_access;

/* Creates the folder, and locks it until the descriptor that is returned is
 * closed; -1 on failure. If it has to wait, it first calls `waiting`, unless
 * that is NULL. */
int gf_store_lock(const char *folder, gf_store_access access,
                  void (*waiting)(const char *folder), gf_diags *diags);

/* Locks the folder for one run. Then removes what earlier runs wrote, and fails
 * if the guard forbids any of that. */
int gf_store_claim(const char *folder, gf_write_guard *guard,
                   void (*waiting)(const char *folder), gf_diags *diags);

/* Removes the file if it has the mark. Its folder stays, as others may be about
 * to use it. */
bool gf_store_remove(const char *folder, const char *name, gf_diags *diags);

/* Removes results.json and the page, and fails if other files have their names.
 */
bool gf_store_remove_reports(const char *folder, gf_diags *diags);

/* For a folder that is locked exclusively: removes all parts of the reports,
 * and fills empty results from the entries. */
bool gf_store_gather(const char *folder, gf_results *results, gf_diags *diags);

/* Tells whether the library has added results. */
bool gf_store_has_entries(const char *folder);

/* Tells whether a name lies in one of the store's own subfolders. */
bool gf_store_is_reserved(const char *name);

/* An original is another program's file, after a line that marks it. */
#define GF_STORE_ORIGINAL_HEADER "\"" GF_STORE_MARK "\"\n"

/* Makes the folders for a new file, and returns its path or NULL. */
const char *gf_store_place(gf_arena *arena, const char *folder,
                           const char *name, gf_diags *diags);

/* `bytes` must hold the mark. */
bool gf_store_write(const char *folder, const char *name, const void *bytes,
                    size_t size_bytes, gf_diags *diags);

bool gf_store_read(const char *folder, const char *name, gf_blob *blob,
                   gf_diags *diags);

/* Reads results.json, or the entries if there are only those. Fills empty
 * results, which the caller clears either way. */
bool gf_store_read_results(const char *folder, gf_results *results,
                           gf_diags *diags);

#endif
