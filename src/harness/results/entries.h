/* entries.h: results that tests add to a folder one picture at a time, from any
 * number of threads and processes. Each is a file of its own. The reports are
 * made from them afterwards, and removed whenever one changes. */
#ifndef GF_HARNESS_RESULTS_ENTRIES_H
#define GF_HARNESS_RESULTS_ENTRIES_H

#include "harness/results/store.h"

/* The place of one picture's result, while it is locked. */
typedef struct {
    const char *folder;
    gf_results *results; /* whose one scene is the picture */
    int folder_lock, name_lock;
} gf_entry_slot;

/* Waits for whoever has the same name or the whole folder, and removes the
 * pictures of the earlier result. Follow success with gf_entry_close(). */
bool gf_entry_open(gf_entry_slot *slot, const char *folder, gf_results *results,
                   gf_write_guard *guard, gf_diags *diags);

/* Stores the result, unless the same is there, and releases the slot. */
bool gf_entry_close(gf_entry_slot *slot, gf_diags *diags);

#endif
