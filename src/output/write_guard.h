/* write_guard.h: the one rule for writing, which every command follows.
 *
 * A command replaces or deletes only a file that goldframe provably wrote, or
 * the one file that the command line names, and never an input of the run or a
 * golden. Files are told apart by identity, so links, hard links and ".." make
 * no difference. Give the guard everything that the run reads, and then check
 * each path before anything is written. */
#ifndef GF_OUTPUT_WRITE_GUARD_H
#define GF_OUTPUT_WRITE_GUARD_H

#include "base/diag.h"
#include "base/string_map.h"

#define GF_GOLDENS_FOLDER "reference_images"

/* The keywords of the PNG notes that show who wrote a file. */
#define GF_NOTE_STAMP "goldframe"         /* a frame or a sheet */
#define GF_NOTE_DIFF "goldframe-diff"     /* a picture of differences */
#define GF_NOTE_SOURCE "goldframe-source" /* a golden */
/* Within the first or last bytes of a clip. */
#define GF_CLIP_MARK "goldframe-clip"
enum { GF_CLIP_MARK_WITHIN_BYTES = 1024 };
/* The mark at the end of a lossy clip, with room for output/keep.h's seal. */
#define GF_CLIP_BLANK_SEAL GF_CLIP_MARK "=0000000000000000"

/* What may be at a path already. */
typedef enum {
    GF_REPLACE_NAMED,    /* any file, since the command line names this one */
    GF_REPLACE_RENDERED, /* a frame, sheet or clip that goldframe wrote */
    GF_REPLACE_DIFF,     /* a PNG with the note GF_NOTE_DIFF */
    GF_REPLACE_PROVEN,   /* a file that the caller has proved to be its own */
    GF_REPLACE_GOLDEN,   /* the same, for the commands that change goldens */
} gf_replace_rule;

typedef struct gf_write_guard gf_write_guard;

/* Zero knows no inputs, and no goldens but those that carry their note. */
struct gf_write_guard {
    /* Optional, for inputs that are slow to list. It adds them, and is called
     * once, when an existing file is first at stake. If it returns false, no
     * file may be replaced. */
    bool (*find_inputs)(gf_write_guard *guard, void *context);
    void *context;

    bool inputs_unknown;
    gf_arena arena;
    gf_strings inputs;        /* as the user would name them */
    gf_string_map identities; /* from device and inode to an input */
    gf_strings goldens;       /* folders, resolved */
};

/* A path that leads to no file is ignored. */
void gf_write_guard_add_input(gf_write_guard *guard, const char *path);

/* Nothing but goldens may be written in this folder, which need not exist. */
void gf_write_guard_add_goldens(gf_write_guard *guard, const char *folder);

/* Calls `find_inputs` now, unless that has been done. Afterwards, threads may
 * check at the same time. */
bool gf_write_guard_complete(gf_write_guard *guard, gf_diags *diags);

/* Fails with an error if files may not be created in `folder`. */
bool gf_write_guard_check_folder(const gf_write_guard *guard,
                                 const char *folder, gf_diags *diags);

/* Fails with an error if something is at `path`, and may not be replaced or
 * deleted. Its folder is the caller's to check. */
bool gf_write_guard_check_file(gf_write_guard *guard, const char *path,
                               gf_replace_rule rule, gf_diags *diags);

/* The part of that which concerns inputs. */
bool gf_write_guard_check_not_input(gf_write_guard *guard, const char *path,
                                    gf_diags *diags);

/* Checks the folder and the file of one output. */
bool gf_write_guard_check(gf_write_guard *guard, const char *path,
                          gf_replace_rule rule, gf_diags *diags);

void gf_write_guard_clear(gf_write_guard *guard);

#endif
