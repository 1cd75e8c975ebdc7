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

/* Creates the folder, and takes it for this run until the descriptor that is
 * returned is closed; -1 on failure. If another run has it, calls `waiting`
 * and waits. Then removes what earlier runs wrote, and fails if the guard
 * forbids any of that. */
int gf_store_claim(const char *folder, gf_write_guard *guard,
                   void (*waiting)(const char *folder), gf_diags *diags);

/* Makes the folders for a new file, and returns its path or NULL. */
const char *gf_store_place(gf_arena *arena, const char *folder,
                           const char *name, gf_diags *diags);

/* `bytes` must hold the mark. */
bool gf_store_write(const char *folder, const char *name, const void *bytes,
                    size_t size_bytes, gf_diags *diags);

bool gf_store_read(const char *folder, const char *name, gf_blob *blob,
                   gf_diags *diags);

/* Fills empty results, which the caller clears either way. */
bool gf_store_read_results(const char *folder, gf_results *results,
                           gf_diags *diags);

#endif
